package dev.inlay.planner.rel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TimestampType;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RelTypesTest {
  static List<DataType> types() {
    List<DataType> types = new ArrayList<>(List.of(SimpleType.values()));
    types.addAll(List.of(TimestampType.values()));
    types.addAll(
        List.of(new DecimalType(1, 0), new DecimalType(76, 70), new DecimalType(1000, 1000)));
    return types;
  }

  @ParameterizedTest
  @MethodSource("types")
  void aTypeSurvivesTheRoundTripAloneAndNested(DataType type) {
    StructType struct =
        new StructType(
            List.of(
                new Field("", type),
                new Field("a", type),
                new Field("A", new ListType(type)),
                new Field("a", type)));
    for (DataType each : List.of(type, struct, new MapType(type, new ListType(struct)))) {
      assertThat(RelTypes.toCalcite(each).isNullable()).isTrue();
      assertThat(RelTypes.toEngine(RelTypes.toCalcite(each))).isEqualTo(each);
    }
  }
}
