# shellcheck shell=bash
# Part of bin/flink-grok: keeps the JVM's class-data archive, from which Flink's classes load ready parsed and verified.
# A process of its own writes it, so no failure of that can reach a command.

# Prints the user's own folder for archives. The JVM runs what it finds there, so nobody else may own it.
cache_folder() (
  umask 077
  base=${XDG_CACHE_HOME:-${HOME:+$HOME/.cache}}
  [[ $base == /* ]] && mkdir -p "$base" && cd -P "$base" && [[ -O . ]] || exit
  mkdir -p flink-grok-classes && [[ ! -L flink-grok-classes ]] && cd flink-grok-classes || exit
  # The JVM would read a colon as the start of a second archive's name.
  [[ -O . && $PWD != *:* && -z $(find . -prune \( -perm -020 -o -perm -002 \)) ]] && pwd
)

# An archive fits one build of one JVM, and one jar at one place and time.
cache_key() {
  local jvm checksum
  jvm=$("$java" -Xinternalversion) &&
    checksum=$(cksum <<<"$jvm $jar $(date -r "$jar" +%s)") &&
    echo "${checksum%% *}"
}

# An archive's name ends in its size, because Java 17 crashes on one that has been cut short.
sized_name() {
  echo "$1-$(($(wc -c <"$2"))).jsa"
}

# Prints the whole archive whose path starts with $1, if there is one.
find_archive() {
  local file
  for file in "$1"-*.jsa; do
    if [[ -f $file && $file == "$(sized_name "$1" "$file")" ]]; then
      echo "$file"
      return
    fi
  done 2>/dev/null
}

# Writes an archive whose path starts with $1, in another folder until it is whole.
write_class_cache() (
  work=$1.tmp
  # That folder is also the lock. After a failure it stays, so the next try is an hour later.
  find "${1%/*}" -maxdepth 1 -name '*.tmp' -mmin +60 -exec rm -rf {} +
  [[ -z $(find_archive "$1") ]] && mkdir "$work" || exit
  trap 'rm -rf "$work"; exit 1' HUP INT TERM
  # They may name agents and ports, which are meant for the user's command.
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  java=$(command -v "$java")
  [[ $java == /* ]] || java=$PWD/$java
  cd "$work" || exit
  if nice "$java" -XX:ArchiveClassesAtExit=classes -XX:TieredStopAtLevel=1 -Dfile.encoding=UTF-8 -Djava.io.tmpdir="$work" \
    -jar "$jar" sql "$root/bin/lib/warm-up.sql" && [[ -f classes ]]; then
    mv -f classes "$(sized_name "$1" classes)"
    cd .. && rm -rf "$work"
    # Each takes 130 MB, so only the newest three stay.
    # shellcheck disable=SC2012 # The names are digits.
    ls -t ./*.jsa | tail -n +4 | xargs rm -f
  else
    rm -rf "${work:?}"/*
  fi
)

# Waits, so as to take neither CPU nor memory from the command, and holds none of its pipes open.
write_class_cache_afterwards() {
  local descriptor
  for descriptor in /dev/fd/*; do
    if ((${descriptor##*/} > 2)); then eval "exec ${descriptor##*/}>&-"; fi
  done
  while kill -0 $$; do sleep 1; done
  write_class_cache "$1"
}

# Adds the archive to $options. If there is none yet and the command $1 is `sql`, has it written.
use_class_cache() {
  local folder key archive
  # Whoever sets up class-data sharing keeps it as they set it.
  [[ "${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}" =~ -Xshare|-XX:.?(AOT|[A-Za-z]*Archive) ]] && return
  { folder=$(cache_folder) && key=$(cache_key); } 2>/dev/null </dev/null || return 0
  archive=$(find_archive "$folder/$key")
  if [[ -z $archive && $1 == sql && -w $folder ]]; then
    if [[ $just_built ]]; then
      echo "flink-grok: caching Flink's classes, for a quicker start" >&2
      write_class_cache "$folder/$key" </dev/null &>/dev/null || true
      archive=$(find_archive "$folder/$key")
    else
      (
        exec </dev/null &>/dev/null
        write_class_cache_afterwards "$folder/$key" &
      )
    fi
  fi
  if [[ $archive ]]; then
    # The JVM checks the archive, and silently does without one that is damaged or does not fit.
    options+=("-XX:SharedArchiveFile=$archive" -XX:+VerifySharedSpaces '-Xlog:cds*=off')
  fi
}
