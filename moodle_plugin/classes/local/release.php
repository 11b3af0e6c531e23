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

/**
 * Whether the time has come for a student to see their own report.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class release {
    /**
     * Makes one for a student.
     */
    public function __construct(
        /** @var \assign The assignment. */
        private readonly \assign $assign,
        /** @var int The student. */
        private readonly int $userid,
        /** @var string The setting student_reports. */
        private readonly string $when,
    ) {
    }

    /**
     * Whether they may see this one of their documents.
     */
    public function covers(\stdClass $document): bool {
        return match ($this->when) {
            'never' => false,
            'graded' => $this->is_graded($document),
            'closed' => $this->is_closed(),
            'always' => true,
        };
    }

    /**
     * Whether this very document has a grade that they can see. Work handed in after the grade has none.
     */
    private function is_graded(\stdClass $document): bool {
        global $CFG;
        require_once($CFG->libdir . '/gradelib.php');
        $grade = $this->assign->get_user_grade($this->userid, false, $document->attempt);
        if (!$grade || $grade->grade === null || $grade->grade < 0 || $grade->timemodified < $document->handedin) {
            return false;
        }
        // Marking workflow and blind marking hold a grade back from the gradebook.
        $instance = $this->assign->get_instance();
        $book = grade_get_grades($instance->course, 'mod', 'assign', $instance->id, $this->userid);
        $entry = $book->items[0]->grades[$this->userid] ?? null;
        return isset($entry->grade) && !$entry->hidden;
    }

    /**
     * Whether their last deadline has passed, with their overrides and their extension.
     */
    private function is_closed(): bool {
        $instance = $this->assign->get_instance();
        $override = $this->assign->override_exists($this->userid);
        $flags = $this->assign->get_user_flags($this->userid, false);
        $last = max(
            $override->duedate ?? $instance->duedate,
            $override->cutoffdate ?? $instance->cutoffdate,
            $flags ? $flags->extensionduedate : 0,
        );
        return $last > 0 && $last < shift::now();
    }
}
