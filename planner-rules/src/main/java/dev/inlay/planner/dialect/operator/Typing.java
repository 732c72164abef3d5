package dev.inlay.planner.dialect.operator;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** A validator that can ask the engine for the type of a {@link ScalarOperator}'s call. */
public interface Typing {
  RelDataType typeOf(Operation operation, SqlCall call, SqlValidatorScope scope);
}
