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
 * Keeps the documents in step with what an assignment holds. It only writes rows, so nobody waits on the service.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class intake {
    /**
     * Queues what a submission holds, if it has been handed in.
     */
    public static function take(collection $collection, \stdClass $submission, bool $inbulk = false): void {
        global $DB;
        if ($submission->status !== 'submitted') {
            return;
        }
        $new = self::follow_submission($collection, $submission->id);
        foreach ($new as $content) {
            documents::add($content, [
                'cmid' => $collection->cmid,
                'submissionid' => $submission->id,
                'userid' => $submission->userid,
                'groupid' => $submission->userid ? 0 : $submission->groupid,
                'attempt' => $submission->attemptnumber,
                'handedin' => $submission->timemodified,
                'inbulk' => (int) $inbulk,
            ]);
        }
        // Sources and templates expire like any document, and new work needs them.
        $expired = ['cmid' => $collection->cmid, 'submissionid' => 0, 'state' => documents::ERASED];
        foreach ($new ? $DB->get_records(documents::TABLE, $expired, '', 'id') : [] as $document) {
            documents::send_again($document->id);
        }
    }

    /**
     * Queues all work that was handed in and has no document yet.
     */
    public static function catch_up(collection $collection): void {
        global $DB;
        self::follow_materials($collection);
        $sql = "SELECT s.*
                  FROM {assign_submission} s
                  JOIN {course_modules} cm ON cm.instance = s.assignment
             LEFT JOIN {user} u ON u.id = s.userid
                 WHERE cm.id = ? AND (s.userid = 0 OR u.deleted = 0)
              ORDER BY s.timemodified, s.id";
        foreach ($DB->get_records_sql($sql, [$collection->cmid]) as $submission) {
            self::take($collection, $submission, true);
        }
    }

    /**
     * Erases the documents that a submission no longer holds.
     *
     * @return content[] What it holds that has no document
     */
    public static function follow_submission(collection $collection, int $submissionid): array {
        return self::follow($collection, $submissionid, content::of_submission($collection->cmid, $submissionid));
    }

    /**
     * Queues new sources and templates, and erases those that were taken away.
     */
    public static function follow_materials(collection $collection): void {
        foreach (self::follow($collection, 0, content::of_assignment($collection->cmid)) as $content) {
            documents::add($content, ['cmid' => $collection->cmid]);
        }
    }

    /**
     * Erases the documents that are not among these contents.
     *
     * @param content[] $contents
     * @return content[] Those that have no document
     */
    private static function follow(collection $collection, int $submissionid, array $contents): array {
        global $DB;
        $new = [];
        foreach ($contents as $content) {
            $new[$content->role . $content->fingerprint] ??= $content;
        }
        foreach ($DB->get_records(documents::TABLE, ['cmid' => $collection->cmid, 'submissionid' => $submissionid]) as $document) {
            $content = $new[$document->role . $document->fingerprint] ?? null;
            unset($new[$document->role . $document->fingerprint]);
            if (!$content) {
                documents::erase('id = ?', [$document->id]);
            } else if ($content->kind === 'file' && $content->name !== $document->filename) {
                $DB->set_field(documents::TABLE, 'filename', $content->name, ['id' => $document->id]);
            }
        }
        return $new;
    }
}
