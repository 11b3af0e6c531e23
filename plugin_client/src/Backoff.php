<?php

declare(strict_types=1);

namespace Retold\Client;

/** When to repeat a call that failed for the time being. It is never given up. */
final class Backoff
{
    private const FIRST_SECONDS = 60;
    /** Longer spares a service that is down; shorter catches up sooner once it is back. */
    private const LONGEST_SECONDS = 900;

    /** @param int $failures How many in a row, from 1 */
    public static function seconds(int $failures): int
    {
        return (int) min(self::LONGEST_SECONDS, self::FIRST_SECONDS * 2 ** max(0, $failures - 1));
    }
}
