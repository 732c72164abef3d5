package dev.inlay.engine.plan;

/**
 * A column of each input of a join, both of one type, that must be equal.
 *
 * @param nullsMatch whether NULL equals NULL, as in IS NOT DISTINCT FROM
 */
public record JoinKey(int left, int right, boolean nullsMatch) {}
