<#--
  Inlay's grammar is Calcite's, patched here, with queries.jj, productions.jj and writes.jj.
  The build stops if an anchor moves.

  Only the words in the two lists below are keywords. Calcite's hundreds of others are plain
  identifiers, so they work as names, and the productions that need them are never reached.
  A production that wants such a word asks for it with at().
-->
<@pp.dropOutputFile/>
<#if pp.outputFileExists("Grammar.jj")
    && pp.outputFileLastModified("Grammar.jj") gt pp.sourceFileLastModified("grammar.ftl")
    && pp.outputFileLastModified("Grammar.jj") gt pp.sourceFileLastModified("queries.jj")
    && pp.outputFileLastModified("Grammar.jj") gt pp.sourceFileLastModified("writes.jj")
    && pp.outputFileLastModified("Grammar.jj") gt pp.sourceFileLastModified("productions.jj")>
  <#-- Writing it again would have the parser generated and the module compiled again. -->
<#else>
  <@pp.changeOutputFile name="Grammar.jj"/>
  <@generate/>
</#if>

<#macro ignore name=""></#macro>

<#-- The one piece of the grammar that matches a regular expression. -->
<#function only pattern>
  <#local found = grammar?matches(pattern, "s")>
  <#if found?size != 1><#stop "Not exactly once in Calcite's grammar: " + pattern></#if>
  <#return found[0]>
</#function>

<#-- Replaces that piece. $0 stands for it. -->
<#macro patch pattern with>
  <#local found = only(pattern)>
  <#assign grammar = grammar?replace(found, with?replace("$0", found))>
</#macro>

<#-- Writes a production and, once each, all that it calls. -->
<#macro keep name>
  <#if productions[name]?? && !kept?seq_contains(name)>
    <#assign kept += [name]>
${productions[name]}
    <#list productions[name]?replace(r'(?s)/\*.*?\*/|//[^\n]*', "", "r")?matches(r'(?<![.\w])(\w+)\(') as call>
      <@keep call?groups[1]/>
    </#list>
  </#if>
</#macro>

<#macro generate>
<#assign reserved = "ALL AND ANY ARRAY AS ASC ASYMMETRIC BETWEEN BOTH CASE CAST CROSS CURRENT_DATE
  CURRENT_TIME CURRENT_TIMESTAMP DESC DISTINCT ELSE END EXCEPT EXISTS FALSE FETCH FOR FROM FULL
  GROUP HAVING ILIKE IN INNER INTERSECT IS JOIN LATERAL LEADING LEFT LIKE LIMIT LOCALTIME
  LOCALTIMESTAMP NATURAL NOT NULL OFFSET ON ONLY OR ORDER OUTER PIVOT QUALIFY RIGHT SELECT SIMILAR
  SOME SYMMETRIC TABLE TABLESAMPLE THEN TO TRAILING TRUE UNION UNNEST UNPIVOT USING VALUES WHEN
  WHERE WINDOW WITH"?word_list>
<#assign unreserved = "BY CUBE CURRENT ESCAPE EXCLUDE FILTER FIRST FOLLOWING GROUPING IGNORE LAST
  NEXT NULLS ORDINALITY OVER PARTITION PRECEDING RANGE RECURSIVE REPLACE RESPECT ROLLUP ROW ROWS
  SETS UNBOUNDED UNKNOWN WITHIN"?word_list>

<#assign parser = {
  "package": "dev.inlay.planner.dialect.syntax",
  "class": "Grammar",
  "imports": [
    "dev.inlay.engine.type.DataType",
    "dev.inlay.engine.type.Field",
    "dev.inlay.engine.type.ListType",
    "dev.inlay.engine.type.MapType",
    "dev.inlay.engine.window.Frame",
    "dev.inlay.planner.dialect.operator.AggregateCalls",
    "dev.inlay.planner.dialect.operator.Calls",
    "dev.inlay.planner.dialect.operator.Confined",
    "dev.inlay.planner.dialect.operator.Errors",
    "dev.inlay.planner.dialect.operator.Lambda",
    "dev.inlay.planner.dialect.operator.Operation",
    "dev.inlay.engine.period.Period",
    "dev.inlay.engine.period.Point",
    "dev.inlay.planner.dialect.relation.SetOperation",
    "dev.inlay.planner.dialect.relation.TableFunction",
    "dev.inlay.planner.dialect.window.Qualify",
    "dev.inlay.planner.dialect.window.WindowSpecification",
    "dev.inlay.planner.dialect.window.WindowSpecification.Bound",
    "dev.inlay.planner.dialect.window.WindowSpecification.Framing",
    "dev.inlay.planner.dialect.window.WindowSyntax",
    "dev.inlay.planner.rel.StoredNames"],
  "nonReservedKeywords": unreserved,
  "binaryOperatorsTokens": [
    '< DOUBLE_COLON: "::" >', '< DOUBLE_EQ: "==" >', '< DOUBLE_SLASH: "//" >',
    '< TILDE: "~" >', '< NOT_TILDE: "!~" >', '< TILDE_STAR: "~*" >', '< NOT_TILDE_STAR: "!~*" >',
    '< LONG_ARROW: "->>" >', '< RIGHT_SHIFT: ">>" >', '< DOUBLE_STAR: "**" >',
    '< DOLLAR_STRING: "$$" (("$")? ~["$"])* "$$" >',
    '< DOUBLE_TILDE: "~~" >', '< NOT_DOUBLE_TILDE: "!~~" >',
    '< DOUBLE_TILDE_STAR: "~~*" >', '< NOT_DOUBLE_TILDE_STAR: "!~~*" >']
}>

<#-- Calcite's template would redirect the output to a file of its own. -->
<#assign pp = {"dropOutputFile": ignore, "changeOutputFile": ignore}>
<#assign grammar><#include "/@calcite/Parser.jj"></#assign>

<#-- Keywords. The rest keep their tokens, in a lexical state that is never entered. -->
<#assign keywords = only(r'<[A-Z, ]+> TOKEN :\s*\{\s*< A: "A" >.*?\n\}')>
<#assign tokens>
  <#list keywords?matches(r'< (\w+): "') as match>
    <#assign word = match?groups[1]>
    <#if reserved?seq_contains(word) || unreserved?seq_contains(word)>
<DQID> TOKEN : { < ${word}: "${word}" > }
    <#else>
<BQID> TOKEN : { < ${word}: "#${match?index?c}" > }
    </#if>
  </#list>
</#assign>
<#assign grammar = grammar?replace(keywords, tokens)?replace("<DEFAULT, DQID[A-Z, ]*>", "<DQID>", "r")>

<#-- Other tokens: no // comments or hints; names may be empty, in back-ticks or in any script. -->
<@patch r'\("//"\|"--"\)' '"--"'/>
<@patch r'HINT_BEG: "/\*\+"' 'HINT_BEG: "#hint"'/>
<@patch r'< COLLATION_ID:.*?\n    >' '< COLLATION_ID: "#collation" >'/>
<@patch r'< QUOTED_IDENTIFIER:.*?>' r'< QUOTED_IDENTIFIER: "\"" (~["\""] | "\"\"")* "\"" >'/>
<@patch r'< UNSIGNED_INTEGER_LITERAL:.*?>' '< UNSIGNED_INTEGER_LITERAL: ["0"-"9"] (("_")? ["0"-"9"])* >'/>
<@patch r'< DECIMAL_NUMERIC_LITERAL:.*?>' '< DECIMAL_NUMERIC_LITERAL:
    <UNSIGNED_INTEGER_LITERAL> "." (<UNSIGNED_INTEGER_LITERAL>)? | "." <UNSIGNED_INTEGER_LITERAL> >'/>
<@patch r'<BTID> TOKEN :' '<DQID> TOKEN :'/>
<@patch r'"\\u3040"-"\\u318f",' r'"\u3040"-"\ufdff",'/>
<@patch r'names\.add\(id\);' 'names.add(StoredNames.internal(id));'/>
<@patch r'UNICODE_INPUT = true;' '$0 COMMON_TOKEN_ACTION = true;'/>
<@patch r'TOKEN_MGR_DECLS : \{' '$0
    private boolean afterDot;

    /** After a dot, every word is a name. The underscores in a number mean nothing. $$a$$ is text. */
    void CommonTokenAction(Token token) {
        if (afterDot) {
            asName(token);
        }
        if (token.kind == UNSIGNED_INTEGER_LITERAL || token.kind == DECIMAL_NUMERIC_LITERAL
                || token.kind == APPROX_NUMERIC_LITERAL) {
            token.image = token.image.replace("_", "");
        }
        if (token.kind == DOLLAR_STRING) {
            token.kind = QUOTED_STRING;
            token.image = Literals.requote(token.image);
        }
        afterDot = token.kind == DOT;
    }

    static void asName(Token token) {
        if (token.kind >= A && token.kind <= ZONE) {
            token.kind = IDENTIFIER;
        }
    }'/>

<#-- What the productions share. -->
<@patch r'public class Grammar extends SqlAbstractParserImpl\s*\{' '@SuppressWarnings({"rawtypes", "unchecked"}) $0
    final Shape shape = new Shape();
    final WindowSyntax windows = new WindowSyntax();

    /** Whether the token so many ahead is this word, unquoted. */
    private boolean at(int ahead, String word) {
        return getToken(ahead).image.equalsIgnoreCase(word);
    }

    private boolean at(int ahead, int kind) {
        return getToken(ahead).kind == kind;
    }

    private boolean atTableFunction(int ahead) {
        return at(ahead + 1, LPAREN) && (at(ahead, "UNNEST") || at(ahead, "RANGE") || at(ahead, "GENERATE_SERIES"));
    }

    private boolean atAsOf(int ahead) {
        return at(ahead, IDENTIFIER) && AsOfOperator.startsWith(getToken(ahead).image) && at(ahead + 1, AS);
    }

    private boolean atFunctionSchema() {
        return (at(1, "PG_CATALOG") || at(1, "MAIN")) && at(2, DOT) && at(4, LPAREN);
    }

    private boolean atQuery(int ahead) {
        return Lookahead.startsQuery(getToken(ahead), token_source);
    }

    private boolean atJoin() {
        return Lookahead.startsJoin(getToken(1), token_source);
    }

    /** Whether a comma follows, and is not one that ends its list. */
    private boolean atNextItem() {
        return at(1, COMMA) && !Lookahead.endsList(getToken(2));
    }

    /** Counts a numbered parameter, and gives its position from 0. */
    private int numberedParameter(Token name) {
        int number = Syntax.parameterNumber(name);
        nDynamicParams = Math.max(nDynamicParams, number);
        return number - 1;
    }

    private void refuse(String construct) {
        throw Errors.unsupported(construct, Syntax.position(token));
    }'/>

<#-- Clauses. -->
<@patch r'<AS>\s*definition = ParenthesizedExpression\(ExprContext.ACCEPT_QUERY\)'
  '<AS> Materialized() <LPAREN> definition = OrderedQueryOrExpr(ExprContext.ACCEPT_QUERY) <RPAREN>'/>
<@patch r'<UNION>\s*\(\s*<ALL>.*?\n\s*\)' '{ final SqlBinaryOperator union; } union = Union() { return union; }'/>
<@patch r'<WHERE>\s*filter = ' '[ <WHERE> ] filter = '/>
<@patch r'LOOKAHEAD\(2\)\s*\{\s*checkNonQueryExpression\(exprContext\);\s*\}\s*\(\s*<NOT> <IN>'
  'LOOKAHEAD(3) { checkNonQueryExpression(exprContext); } ( <NOT> <IN>'/>
<@patch r'<COMMA>\s*\{\s*// a comma-list can.t appear where only a query is expected\s*checkNonQueryExpression\(exprContext\);\s*\}\s*AddExpression\(list, exprContext\)\s*\)\*'
  'LOOKAHEAD({ atNextItem() }) $0 LastComma()'/>
<#-- GROUP BY ALL and ORDER BY ALL have a star for their key. -->
<@patch r'<ALL> \{ distinct = false; \}' '<ALL> { return SqlNodeList.of(getPos(), List.of(SqlIdentifier.star(getPos()))); }'/>
<@patch r'e = Expression\(ExprContext.ACCEPT_SUB_QUERY\)\s*\(\s*\[\s*<AS>.*?\]\s*\)\s*\(\s*<ASC>'
  '( <ALL> { e = SqlIdentifier.star(getPos()); } | e = Argument() ) ( <ASC>'/>
<@patch r'<ESCAPE> e = Expression3\(ExprContext.ACCEPT_SUB_QUERY\)'
  '( $0 | <LBRACE> $0 <RBRACE> )'/>
<@patch r'<ROLLUP> \{ s = span\(\); \}' 'LOOKAHEAD(2) $0'/>
<@patch r'<CUBE> \{ s = span\(\); \}' 'LOOKAHEAD(2) $0'/>

<#-- Each WHEN would add up the positions of all those before it. -->
<@patch r'whenSpan.add\(this\); \}\s*e = ExpressionCommaList\(s,' 'whenSpan.add(this); } e = ExpressionCommaList(span(),'/>

<#-- Windows. -->
<@patch r'orderBy = OrderBy\(e.isA\(SqlKind.QUERY\)\)' '$0 { windows.linkSince(orderBy, e); }'/>
<@patch r'\(\s*over = SimpleIdentifier\(\).*?call, over\);\s*\}' 'call = OverWindow(call)'/>

<#-- An ORDER BY within WHERE keeps its literals: see Shape. -->
<@patch r'<ORDER> \{\s*s = span\(\);\s*if \(!accept\)' '{ shape.setLifting(false); } $0'/>

<#-- Where an unreserved word could also be an alias, it is the keyword if the clause goes on. -->
<@patch r'<RECURSIVE> \{ recursive' 'LOOKAHEAD(1) $0'/>
<@patch r'call = withinGroup\(call\)' 'LOOKAHEAD(2) $0'/>
<@patch r'<FILTER> \{ filterSpan' 'LOOKAHEAD(2) $0'/>
<@patch r'<OVER> \{ overSpan' 'LOOKAHEAD(2) $0'/>
<@patch r'\(\s*LOOKAHEAD\(2\)\s*call = StringAggFunctionCall.*?NamedCall\(\)\s*\)' 'call = NamedCall()'/>

<#-- Parts that no statement reaches, and that would keep hundreds of productions alive. -->
<@patch r'\|\s*<LBRACKET>\s*\(\s*<OFFSET>.*?AddOptionalColonPath\(list\)' ''/>
<#assign grammar = grammar
  ?replace("addWith(withList, SqlParserUtil.toTree(list))", "addWith(withList, Chains.toTree(list))")
  ?replace(r'SqlUtil.newContextException\(getPos\(\),\s*RESOURCE.illegal(Non)?QueryExpression\(\)\)', "Syntax.unexpected(token)", "r")
  ?replace(r'return (SqlExpressionEof|SqlStmtEof|SqlStmtList)\(\);', "throw new UnsupportedOperationException();", "r")
  ?replace(r'(?s)switchTo\(LexicalState.BQID\);.*?\n    \}', "throw new UnsupportedOperationException(); }", "r")>

<#assign own><#include "queries.jj" parse=false><#include "productions.jj" parse=false><#include "writes.jj" parse=false></#assign>

<#-- Only the productions that a statement can reach are kept: a smaller parser loads sooner. -->
<#assign production = r'(?s)\n(?!JAVACODE)\w[\w<>,. ]* (\w+)\([^)]*\)\s*:.*?\n\}(?!\s*\{)'>
<#assign productions = {}>
<#list (grammar + own)?matches(production) as match>
  <#assign productions += {match?groups[1]: match?groups[0]}>
</#list>
<#assign kept = []>
${grammar?replace(production, "", "r")}
<@keep "WholeStatement"/>
</#macro>
