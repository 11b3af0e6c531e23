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

namespace plagiarism_retold\check;

use core\check\result;
use plagiarism_retold\local\documents;
use plagiarism_retold\local\erasures;
use plagiarism_retold\local\sender;
use plagiarism_retold\local\shift;

/**
 * How much is waiting, and for how long.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class queue extends base {
    /** @var int A wait to be sent that warns. Shorter tells of a stopped cron sooner, and also of a restart. */
    private const SENDING = 30 * MINSECS;
    /** @var int The same for a wait in the service, which is long after a large deadline. */
    private const CHECKING = 12 * HOURSECS;

    #[\Override]
    public function examine(): result {
        global $DB;
        $age = 'COUNT(1) AS amount, MIN(timemodified) AS since';
        $waiting = $DB->get_record_select(documents::TABLE, sender::queued(), [], $age);
        $checking = $DB->get_record(documents::TABLE, ['state' => documents::CHECKING], $age);
        $erasing = $DB->get_record(erasures::TABLE, [], 'COUNT(1) AS amount, MIN(timecreated) AS since');
        $waited = fn(\stdClass $queue): int => $queue->amount ? shift::now() - $queue->since : 0;

        $counts = ['waiting' => $waiting->amount, 'checking' => $checking->amount, 'erasing' => $erasing->amount];
        $summary = get_string('check:counts', 'plagiarism_retold', $counts);
        if (max($waited($waiting), $waited($erasing)) <= self::SENDING && $waited($checking) <= self::CHECKING) {
            return new result(result::OK, $summary);
        }
        $longest = format_time(max(array_map($waited, [$waiting, $checking, $erasing])));
        return new result(result::WARNING, "$summary " . get_string('check:late', 'plagiarism_retold', $longest));
    }
}
