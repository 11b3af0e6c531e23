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

namespace plagiarism_retold;

use core\event\base as event;
use plagiarism_retold\local\collection;
use plagiarism_retold\local\documents;
use plagiarism_retold\local\intake;
use plagiarism_retold\local\people;

/**
 * Follows Moodle's events. New work is taken only while Retold is on, but what is deleted is always erased.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class observer {
    /**
     * Work was handed in. Both its files and its online text have been written by now.
     */
    public static function handed_in(event $event): void {
        global $DB;
        if ($collection = collection::active($event->contextinstanceid)) {
            intake::take($collection, $DB->get_record('assign_submission', ['id' => $event->objectid], '*', MUST_EXIST));
        }
    }

    /**
     * A submission was edited or removed.
     */
    public static function content_changed(event $event): void {
        if ($collection = collection::find($event->contextinstanceid)) {
            intake::follow_submission($collection, $event->other['submissionid']);
        }
    }

    /**
     * An activity was deleted, or all those of a course.
     */
    public static function activities_deleted(event $event): void {
        collection::erase_orphans();
    }

    /**
     * A course was reset, which may have deleted submissions.
     */
    public static function course_reset(event $event): void {
        documents::erase_orphans();
    }

    /**
     * An account was deleted.
     */
    public static function user_deleted(event $event): void {
        global $DB;
        $sql = 'SELECT DISTINCT cmid FROM (' . people::sql() . ') parts WHERE userid = ?';
        foreach ($DB->get_fieldset_sql($sql, [$event->objectid]) as $cmid) {
            people::erase($event->objectid, $cmid);
        }
    }
}
