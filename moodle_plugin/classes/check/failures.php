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
use html_writer;
use plagiarism_retold\local\collection;
use plagiarism_retold\local\documents;
use plagiarism_retold\local\shift;
use plagiarism_retold\local\urls;
use plagiarism_retold\local\wording;

/**
 * The documents that failed in the last week, and the assignments whose settings the service refuses.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class failures extends base {
    /** @var int The failures that are listed. More make a longer page. */
    private const LISTED = 20;
    /** @var string[] Failures that the administrator can mend. The others lie in what a student handed in. */
    private const OURS = ['file_missing', 'check_crashed', 'report_failed', 'invalid', 'moodle'];

    #[\Override]
    public function examine(): result {
        global $DB;
        $recent = '((state = ? AND timemodified > ?) OR tries > 0)';
        $params = [documents::FAILED, shift::now() - WEEKSECS];
        $refused = collection::where('enabled = 1 AND refusal IS NOT NULL');

        $lines = [];
        foreach ($refused as $collection) {
            $lines[] = self::line($collection->cmid, get_string('refused', 'plagiarism_retold', $collection->row->refusal));
        }
        $latest = $DB->get_records_select(documents::TABLE, $recent, $params, 'timemodified DESC', '*', 0, self::LISTED);
        foreach ($latest as $failed) {
            $lines[] = self::line($failed->cmid, wording::reason($failed));
        }
        [$among, $codes] = $DB->get_in_or_equal(self::OURS);
        $ours = $DB->record_exists_select(documents::TABLE, "$recent AND (tries > 0 OR errorcode $among)", [...$params, ...$codes]);
        $counts = ['failed' => $DB->count_records_select(documents::TABLE, $recent, $params), 'refused' => count($refused)];
        $status = match (true) {
            (bool) $refused => result::ERROR,
            $ours => result::WARNING,
            (bool) $lines => result::INFO,
            default => result::OK,
        };
        $summary = get_string('check:failed', 'plagiarism_retold', $counts);
        return new result($status, $summary, $lines ? html_writer::alist($lines) : '');
    }

    /**
     * A reason, after a link to its assignment.
     */
    private static function line(int $cmid, string $reason): string {
        $name = \context_module::instance($cmid, IGNORE_MISSING);
        $url = urls::overview($cmid, ['tab' => 'documents']);
        return ($name ? html_writer::link($url, $name->get_context_name(false)) . ': ' : '') . s($reason);
    }
}
