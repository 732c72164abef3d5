package dev.inlay.engine.period;

import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.expression.Expressions;
import java.time.LocalDate;
import java.util.List;

/** What the ends of a period may depend on, in one execution. */
public record Occasion(Expressions expressions, LocalDate today, List<Constant> parameters) {}
