<?php
// This file is part of Moodle - https://moodle.org/
//
// Moodle is free software: you can redistribute it and/or modify
// it under the terms of the GNU General Public License as published by
// the Free Software Foundation, either version 3 of the License, or
// (at your option) any later version.
//
// Moodle is distributed in the hope that it will be useful,
// but WITHOUT ANY WARRANTY; without even the implied warranty of
// MERCHANTABILITY or FITNESS FOR A PARTICULAR PURPOSE.  See the
// GNU General Public License for more details.
//
// You should have received a copy of the GNU General Public License
// along with Moodle.  If not, see <https://www.gnu.org/licenses/>.

namespace plagiarism_retold\local;

use Retold\Client\ServiceError;

/**
 * One step of a task's run. It ends when its time is up or the service stops answering, and the next run goes on.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class shift {
    /** @var int Rows that a step reads. More clear a backlog in fewer runs, and take more memory. */
    public const ROWS = 2000;
    /** @var int Longer clears a backlog in fewer runs; shorter gives the other steps their turn sooner. */
    private const SECONDS = 60;
    /** @var int Failures in a row that end it. More get past more broken records; fewer wait less on a dead service. */
    private const FAILURES = 5;

    /** @var float When it ends. */
    private readonly float $end;
    /** @var int Failures since the last success. */
    private int $failures = 0;

    /**
     * Starts it.
     */
    public function __construct() {
        $this->end = microtime(true) + self::SECONDS;
    }

    /**
     * The time by Moodle's clock.
     */
    public static function now(): int {
        return \core\di::get(\core\clock::class)->time();
    }

    /**
     * Whether to stop.
     */
    public function is_over(): bool {
        return $this->failures >= self::FAILURES || microtime(true) > $this->end;
    }

    /**
     * Notes a call that worked.
     */
    public function succeeded(): void {
        $this->failures = 0;
    }

    /**
     * Notes one that did not, and writes it to the task's log.
     */
    public function failed(ServiceError $error): void {
        mtrace(wording::error($error->reason, $error->getMessage()));
        $this->failures += (int) $error->temporary;
    }
}
