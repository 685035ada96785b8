/**
 * {@code 'connector' = 'grok-stream'}, which reads raw messages through another connector.
 *
 * <pre>
 * without joining:  input -> ParseMessagesOperator
 * with joining:     input -> KeyMessagesOperator -> keyBy -> JoinLinesOperator
 * </pre>
 *
 * <p>Watermarks are made in the input connector, per partition, by {@code MessageWatermarks}.
 */
@NullMarked
package io.github.flinkgrok.sql.stream;

import org.jspecify.annotations.NullMarked;
