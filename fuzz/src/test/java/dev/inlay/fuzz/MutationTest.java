package dev.inlay.fuzz;

import dev.inlay.connector.avro.AvroFuzzer;
import dev.inlay.connector.feather.FeatherFuzzer;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Damages the seeds of the connectors' targets. {@code -Dinlay.mutations=N} does it more often. */
class MutationTest {
  private static final int MUTATIONS = Integer.getInteger("inlay.mutations", 150);

  @Test
  void avroSurvivesDamage() throws Exception {
    mutate(new AvroFuzzer());
  }

  @Test
  void featherSurvivesDamage() throws Exception {
    mutate(new FeatherFuzzer());
  }

  private static void mutate(Target target) throws Exception {
    Random random = new Random(1);
    for (byte[] seed : target.seeds()) {
      for (int i = 0; i < MUTATIONS; i++) {
        byte[] damaged = seed.clone();
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
          int at = random.nextInt(damaged.length);
          switch (random.nextInt(3)) {
            case 0 -> damaged[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
            case 1 -> damaged[at] = (byte) random.nextInt();
            default -> Arrays.fill(damaged, at, Math.min(at + 4, damaged.length), (byte) -1);
          }
        }
        Harness.check(target, damaged);
      }
    }
  }
}
