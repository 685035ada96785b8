package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.quote;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.SpecException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** One map in a Cribl rule: the rule itself, its timestamp, its parser or an added field. */
record CriblKeys(JsonNode node) {
  /** A value as an option would have it: a list has commas, and an empty one is not set. */
  Optional<String> text(String key) {
    JsonNode value = node.path(key);
    if (value.isObject()) {
      throw new SpecException("Its " + quote(key) + " must not be a map.");
    }
    String text =
        value.isArray()
            ? value.valueStream().map(JsonNode::asText).collect(Collectors.joining(","))
            : value.asText("");
    return Optional.of(text).filter(written -> !written.isEmpty());
  }

  /** False if the key is not set. */
  boolean flag(String key) {
    String value = text(key).orElse("false");
    if (!value.matches("(?i)true|false")) {
      throw new SpecException(
          "Its %s is %s, not true or false.".formatted(quote(key), quote(value)));
    }
    return Boolean.parseBoolean(value);
  }

  /** An inner map, which is empty if the key is not set. */
  CriblKeys map(String key, String example) {
    if (node.hasNonNull(key) && !node.get(key).isObject()) {
      throw new SpecException("Its %s must be a map, such as %s.".formatted(quote(key), example));
    }
    return new CriblKeys(node.path(key));
  }

  List<JsonNode> list(String key, String example) {
    if (node.hasNonNull(key) && !node.get(key).isArray()) {
      throw new SpecException("Its %s must be a list, such as %s.".formatted(quote(key), example));
    }
    return node.path(key).valueStream().toList();
  }

  /** An unknown key could change the events, so it is not ignored. */
  void refuseKeysOtherThan(List<String> known) {
    for (String key : (Iterable<String>) node::fieldNames) {
      if (!known.contains(key)) {
        throw new SpecException(
            "The key %s is not supported. The nearest is %s."
                .formatted(quote(key), quote(Messages.nearest(key, known, 1).get(0))));
      }
    }
  }
}
