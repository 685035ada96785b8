# shellcheck shell=bash
# Part of bin/flink-grok in a checkout: builds $jar if it is missing or older than its sources.

target=$root/flink-grok-cli/target
jar=$target/flink-grok-cli.jar
lock=$target/build.lock

is_stale() {
  [[ ! -f $jar ]] ||
    [[ -n $(find "$root/pom.xml" "$root"/flink-grok-{core,sql,convert,cli}/{pom.xml,src/main} -newer "$jar" -print -quit) ]]
}

# The lock is a symbolic link to its owner's process id, so one that was left behind can be told.
take_lock() {
  mkdir -p "$target"
  [[ -w $target ]] || fail "cannot build, because $target is not writable."
  local owner announced=''
  until ln -s $$ "$lock" 2>/dev/null; do
    owner=$(readlink "$lock") || continue
    # A second lock lets only one of those who wait remove it.
    if ! kill -0 "$owner" 2>/dev/null && ln -s $$ "$lock.$owner" 2>/dev/null; then
      [[ $(readlink "$lock") != "$owner" ]] || rm -f "$lock"
      rm -f "$lock.$owner"
    else
      [[ $announced ]] || echo "flink-grok: waiting for another build, which holds $lock" >&2
      announced=yes
      sleep 1
    fi
  done
  trap 'rm -f "$lock"' EXIT
}

build() {
  command -v mvn >/dev/null || fail "Maven (mvn) is needed to build, and was not found."
  echo "flink-grok: building; the first time, this downloads Flink and takes a few minutes" >&2
  local log=$target/build.log line
  if ! (cd "$root" && mvn --batch-mode --no-transfer-progress -Dquick -Dmaven.test.skip -Dbundle.skip \
    --projects flink-grok-cli --also-make package) </dev/null 2>&1 | tee "$log" |
    while IFS= read -r line; do
      if [[ $line =~ Building\ (flink-grok[a-z-]*).*(\[[0-9]+/[0-9]+\]) ]]; then
        echo "flink-grok: ${BASH_REMATCH[2]} ${BASH_REMATCH[1]}" >&2
      fi
    done; then
    rm -f "$jar"
    grep -m 20 -F '[ERROR]' "$log" >&2 || true
    fail "the build failed; all of its output is in $log"
  fi
  just_built=yes
}

# While the lock is held the jar may be new, but only half written.
if is_stale || [[ -L $lock ]]; then
  take_lock
  if is_stale; then build; fi
  rm -f "$lock"
  trap - EXIT
fi
