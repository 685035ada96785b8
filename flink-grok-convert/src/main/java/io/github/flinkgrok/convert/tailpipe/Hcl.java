package io.github.flinkgrok.convert.tailpipe;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.convert.source.SourceFile;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.openrewrite.hcl.internal.grammar.HCLLexer;
import org.openrewrite.hcl.internal.grammar.HCLParser;

/** Reads HCL's blocks and constant values, with OpenRewrite's grammar. */
final class Hcl {
  private static final Pattern CONSTANT_SYNTAX =
      Pattern.compile("[=:,.\\[\\]{}\"]|[\\p{L}\\p{N}_-]+|\\s+|<EOF>");
  private static final String PLACEHOLDER = "\"\\d+\"";

  private final SourceFile file;
  private final HclStrings strings;

  private Hcl(SourceFile file) {
    this.file = file;
    strings = new HclStrings(file);
  }

  static List<Block> read(SourceFile file) {
    Hcl reader = new Hcl(file);
    Block top = reader.block("", List.of(), file.line(1), reader.parse());
    for (ConfigNode stray : top.attributes().entries().values()) {
      throw stray
          .line()
          .refuse(quote(stray.key()) + " stands outside every block", "Move or remove it");
    }
    return top.blocks();
  }

  private HCLParser.BodyContext parse() {
    BaseErrorListener refuser =
        new BaseErrorListener() {
          @Override
          public void syntaxError(
              Recognizer<?, ?> recognizer,
              Object symbol,
              int line,
              int column,
              String message,
              RecognitionException cause) {
            throw symbol instanceof Token token
                ? invalid(token)
                : file.line(line)
                    .refuse("This is not valid HCL: " + printable(message), "Correct it");
          }
        };
    HCLLexer lexer = new HCLLexer(CharStreams.fromString(strings.rest()));
    CommonTokenStream tokens = new CommonTokenStream(lexer);
    HCLParser parser = new HCLParser(tokens);
    for (Recognizer<?, ?> recognizer : List.<Recognizer<?, ?>>of(lexer, parser)) {
      recognizer.removeErrorListeners();
      recognizer.addErrorListener(refuser);
    }
    tokens.fill();
    refuseExpressions(tokens.getTokens());
    HCLParser.BodyContext body = parser.configFile().body();
    if (tokens.LA(1) != Token.EOF) {
      throw invalid(tokens.LT(1));
    }
    return body;
  }

  /** Runs before the parser, whose work on operators and deep brackets has no bound. */
  private void refuseExpressions(List<Token> tokens) {
    int depth = 0;
    int dots = 0;
    for (Token token : tokens) {
      String text = token.getText();
      depth += text.matches("[\\[{]") ? 1 : text.matches("[]}]") ? -1 : 0;
      dots = text.equals(".") ? dots + 1 : token.getType() == HCLLexer.Identifier ? dots : 0;
      if (depth + dots > SourceFile.DEEPEST) {
        throw line(token)
            .refuse("Values nest more than " + SourceFile.DEEPEST + " deep", "Flatten them");
      } else if (text.equals("-") || !CONSTANT_SYNTAX.matcher(text).matches()) {
        throw noConstant(token, text);
      }
    }
  }

  private Block block(String type, List<String> labels, Line line, HCLParser.BodyContext body) {
    List<ConfigNode> attributes = new ArrayList<>();
    List<Block> blocks = new ArrayList<>();
    for (HCLParser.BodyContentContext content : body.bodyContent()) {
      String name = content.getStart().getText();
      Line start = line(content.getStart());
      if (content.attribute() == null) {
        List<String> own =
            content.block().blockLabel().stream().map(label -> text(label.getText())).toList();
        blocks.add(block(name, own, start, content.block().blockExpr().body()));
      } else if (!content.attribute().expression().getText().equals("null")) {
        attributes.add(value(name, start, content.attribute().expression()));
      }
    }
    return new Block(type, labels, ConfigNode.Entries.of(type, line, attributes), blocks);
  }

  /** A reference such as {@code format.regex.app} is read as its text. */
  private ConfigNode value(String key, Line line, ParserRuleContext expression) {
    ParserRuleContext value = expression;
    while (value.getChildCount() == 1 && value.getChild(0) instanceof ParserRuleContext inner) {
      value = inner;
    }
    if (value instanceof HCLParser.TupleContext tuple) {
      return new ConfigNode.Items(
          key,
          line,
          tuple.expression().stream()
              .map(item -> value(key, line(item.getStart()), item))
              .toList());
    } else if (value instanceof HCLParser.ObjectContext object) {
      return ConfigNode.Entries.of(
          key, line, object.objectelem().stream().map(this::entry).toList());
    } else if (!value
        .getText()
        .matches(PLACEHOLDER + "|true|false|[\\d.]+|(?:format|connection)\\.[^\\[\"]+")) {
      throw noConstant(value.getStart(), value.getText());
    }
    return new ConfigNode.Scalar(key, line, text(value.getText()));
  }

  private ConfigNode entry(HCLParser.ObjectelemContext element) {
    String key = text(element.getText().replaceFirst("[=:].*", ""));
    return value(
        key, line(element.getStart()), element.expression(element.expression().size() - 1));
  }

  private String text(String written) {
    return written.matches(PLACEHOLDER) ? strings.get(written) : written;
  }

  private Line line(Token token) {
    return file.line(token.getLine());
  }

  private SpecException noConstant(Token token, String text) {
    return line(token)
        .refuse(
            "The HCL expression at " + quote(text) + " has no translation",
            "Write its value out, as a string, a list or a map");
  }

  private SpecException invalid(Token token) {
    String what =
        token.getType() == Token.EOF
            ? "the file ends too early"
            : quote(token.getText()) + " is not expected";
    return line(token).refuse("This is not valid HCL: " + what, "Correct it");
  }
}
