package dev.gyre.node.engine.regex;

/**
 * A regular expression as steps. Any number of threads can search with it.
 *
 * @param groupRegisters how many registers hold the start and end of groups; the loops' come after
 * @param unicode whether a pair of surrogates is one character
 * @param staysInPlace whether a match can begin only where the search does
 * @param misreadByEngine whether it has \b or \B with "u", which the engine gets wrong beside a
 *     pair
 */
@SuppressWarnings("ArrayRecordComponent") // Programs are never compared.
record Program(
    Step[] steps,
    Step first,
    Starts starts,
    int groupRegisters,
    int registers,
    boolean unicode,
    boolean staysInPlace,
    boolean misreadByEngine) {}
