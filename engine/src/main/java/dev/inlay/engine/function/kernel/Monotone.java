package dev.inlay.engine.function.kernel;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.Vector;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The inverse of any strict function that preserves order. It finds where the function crosses each
 * bound by searching with the function's own kernel, so pruning cannot disagree with evaluation.
 *
 * @param zone a zone at whose transitions the function may step back by as much as the clocks move
 * @param guess estimates the argument that gives a result, which shortens the search
 */
public record Monotone(DataType input, Kernel kernel, ZoneId zone, UnaryOperator<Object> guess)
    implements Inverse {
  /** More than any offset and any transition together. */
  private static final long TRANSITION_REACH = 2 * Temporals.SECONDS_PER_DAY;

  /** For a call whose other arguments are constant. */
  public static Inverse of(CallSite call, Kernel kernel, ZoneId zone) {
    return wanted -> {
      int varying =
          IntStream.range(0, call.count())
              .filter(i -> !call.isConstant(i))
              .findFirst()
              .orElseThrow();
      List<Vector> arguments = new ArrayList<>();
      for (int i = 0; i < call.count(); i++) {
        arguments.add(ConstantVector.of(call.type(i), call.constant(i), 1));
      }
      Kernel unary =
          inputs -> {
            arguments.set(varying, inputs.vector(0));
            return kernel.apply(new Inputs(arguments, 1));
          };
      return new Monotone(call.type(varying), unary, zone, result -> 0L).of(wanted);
    };
  }

  @Override
  public Preimage of(ValueSet wanted) {
    if (!Domain.exists(input)) {
      return Preimage.ANYTHING;
    }
    Domain domain = Domain.of(input);
    if (resultAt(domain, ZERO) == null) {
      return Preimage.ANYTHING;
    }
    List<Range> ranges = new ArrayList<>();
    boolean exact = true;
    for (Range range : wanted.ranges()) {
      BigInteger from =
          range.low() == null
              ? domain.first()
              : crossing(domain, range.low(), range.lowInclusive());
      BigInteger to =
          range.high() == null
              ? domain.last()
              : crossing(domain, range.high(), !range.highInclusive()).subtract(ONE);
      BigInteger before = range.low() == null ? ZERO : doubtAround(from);
      BigInteger after = range.high() == null ? ZERO : doubtAround(to);
      exact &= before.signum() == 0 && after.signum() == 0;
      from = from.subtract(before).max(domain.first());
      to = to.add(after).min(domain.last());
      if (from.compareTo(to) <= 0) {
        ranges.add(domain.between(from, to));
      }
    }
    return new Preimage(ValueSet.of(ranges, wanted.hasNull()), exact);
  }

  /** The first position whose result is above the bound, or at it if that is enough. */
  private BigInteger crossing(Domain domain, Object bound, boolean inclusive) {
    BigInteger below = domain.first().subtract(ONE);
    BigInteger reached = domain.last().add(ONE);
    BigInteger probe = start(domain, bound);
    // Steps away from the guess double until one overshoots. From then on the gap is halved.
    for (BigInteger step = ONE;
        reached.subtract(below).compareTo(ONE) > 0;
        step = step.shiftLeft(1)) {
      Object result = resultAt(domain, probe);
      // Zero has a result, so an overflow lies beyond every result on its own side of zero.
      int order = result == null ? probe.signum() : Values.compare(result, bound);
      if (order > 0 || (order == 0 && inclusive)) {
        reached = probe;
        probe = probe.subtract(step);
      } else {
        below = probe;
        probe = probe.add(step);
      }
      if (probe.compareTo(below) <= 0 || probe.compareTo(reached) >= 0) {
        probe = below.add(reached).shiftRight(1);
      }
    }
    return reached;
  }

  private BigInteger start(Domain domain, Object bound) {
    try {
      return domain.positionOf(guess.apply(bound));
    } catch (InlayException outOfRange) {
      return ZERO;
    }
  }

  /** Null if the result overflows. */
  private @Nullable Object resultAt(Domain domain, BigInteger position) {
    try {
      return kernel.applyTo(Vector.of(input, List.of(domain.valueAt(position)))).get(0);
    } catch (InlayException overflow) {
      return null;
    }
  }

  /** How far from one crossing there may be another, because the clocks change nearby. */
  private BigInteger doubtAround(BigInteger position) {
    if (!(input instanceof TimestampType timestamp) || zone.getRules().isFixedOffset()) {
      return ZERO;
    }
    Instant instant = Temporals.toInstant(Values.exact(position), timestamp);
    long seconds = 0;
    ZoneOffsetTransition next =
        zone.getRules().nextTransition(instant.minusSeconds(TRANSITION_REACH));
    while (next != null && next.toEpochSecond() <= instant.getEpochSecond() + TRANSITION_REACH) {
      seconds += next.getDuration().abs().toSeconds();
      next = zone.getRules().nextTransition(next.getInstant());
    }
    return BigInteger.valueOf(seconds * timestamp.unitsPerSecond());
  }
}
