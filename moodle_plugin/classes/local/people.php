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
 * Whom the service knows in each document: its authors, and the staff who dismissed matches in it.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class people {
    /** @var string The table. */
    public const TABLE = 'plagiarism_retold_person';
    /** @var string The student, or a member of the group. */
    public const AUTHOR = 'author';
    /** @var string Someone who dismissed or restored a match. */
    public const DISMISSER = 'dismisser';

    /**
     * Notes a person's part in a document.
     */
    public static function add(int $documentid, int $userid, string $part): void {
        global $DB;
        $row = ['documentid' => $documentid, 'userid' => $userid, 'part' => $part];
        if (!$DB->record_exists(self::TABLE, $row)) {
            $DB->insert_record(self::TABLE, $row);
        }
    }

    /**
     * Those who have a part in a document.
     *
     * @return int[]
     */
    public static function in(int $documentid, string $part): array {
        global $DB;
        $userids = $DB->get_records_menu(self::TABLE, ['documentid' => $documentid, 'part' => $part], 'userid', 'id, userid');
        return array_map(intval(...), array_values($userids));
    }

    /**
     * The authors of each document that a group handed in to an assignment.
     *
     * @return array<int, int[]>
     */
    public static function in_group_work(int $cmid): array {
        global $DB;
        $sql = 'SELECT p.*
                  FROM {' . self::TABLE . '} p
                  JOIN {' . documents::TABLE . '} d ON d.id = p.documentid
                 WHERE d.cmid = ? AND d.userid = 0 AND p.part = ?';
        $authors = [];
        foreach ($DB->get_records_sql($sql, [$cmid, self::AUTHOR]) as $person) {
            $authors[$person->documentid][] = (int) $person->userid;
        }
        return $authors;
    }

    /**
     * A query that has a row with cmid, documentid and userid for everyone who has a part in a document.
     */
    public static function sql(): string {
        return 'SELECT cmid, id AS documentid, userid FROM {' . documents::TABLE . '} WHERE userid > 0
             UNION ALL
                SELECT d.cmid, p.documentid, p.userid
                  FROM {' . self::TABLE . '} p
                  JOIN {' . documents::TABLE . '} d ON d.id = p.documentid';
    }

    /**
     * Erases a person from an assignment, here and in the service. As in Moodle, a group's work stays, without them.
     */
    public static function erase(int $userid, int $cmid): void {
        global $DB;
        documents::erase('cmid = ? AND userid = ?', [$cmid, $userid]);
        erasures::add(erasures::PERSON, ids::dismisser($userid, $cmid));
        $sql = 'SELECT p.*, d.state
                  FROM {' . self::TABLE . '} p
                  JOIN {' . documents::TABLE . '} d ON d.id = p.documentid
                 WHERE d.cmid = ? AND p.userid = ?';
        foreach ($DB->get_records_sql($sql, [$cmid, $userid]) as $person) {
            $DB->delete_records(self::TABLE, ['id' => $person->id]);
            if ($person->part === self::AUTHOR && $person->state !== documents::ERASED) {
                documents::send_again($person->documentid);
            }
        }
    }
}
