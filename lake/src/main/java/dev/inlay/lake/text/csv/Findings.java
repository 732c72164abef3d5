package dev.inlay.lake.text.csv;

import dev.inlay.lake.text.value.Convention;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the start of a file has shown, beyond its notation and its types.
 *
 * @param doubts for each column with an ambiguous value in the head, what the head alone makes of
 *     it
 * @param isFromProgram whether the head has no sign of a spreadsheet
 */
record Findings(
    List<Evidence> inHead,
    List<Evidence> inSample,
    Map<Integer, Optional<Convention>> doubts,
    boolean isFromProgram) {

  Findings withSample(List<Evidence> evidence) {
    return new Findings(inHead, evidence, doubts, isFromProgram);
  }
}
