package dev.inlay.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** Runs each target on its seeds and its regression inputs, without Jazzer. */
class ReplayTest {
  @TestFactory
  List<DynamicNode> replay() throws IOException, ReflectiveOperationException {
    List<DynamicNode> targets = new ArrayList<>();
    for (String name : Targets.names()) {
      Target target = Targets.create(name);
      List<DynamicNode> tests = new ArrayList<>();
      tests.add(
          dynamicTest(
              name + " accepts its seeds",
              () -> assertThat(target.seeds()).isNotEmpty().allSatisfy(target::read)));
      for (Path input : Targets.regressions(name)) {
        tests.add(
            dynamicTest(
                name + " survives " + input.getFileName(),
                () -> Harness.check(target, Files.readAllBytes(input))));
      }
      targets.add(dynamicContainer(name, tests));
    }
    assertThat(targets).isNotEmpty();
    return targets;
  }
}
