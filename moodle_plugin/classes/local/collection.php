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
 * An assignment in which Retold is or was switched on.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class collection {
    /** @var string The table. */
    public const TABLE = 'plagiarism_retold_collection';

    /** @var int The assignment's course module. */
    public readonly int $cmid;

    /**
     * Wraps a row.
     */
    private function __construct(
        /** @var \stdClass Its row in the table. */
        public readonly \stdClass $row,
    ) {
        $this->cmid = (int) $row->cmid;
    }

    /**
     * The collection of a course module, if it has one.
     */
    public static function find(int $cmid): ?self {
        return self::where('cmid = ?', [$cmid])[0] ?? null;
    }

    /**
     * The same, but only while Retold is on for the site and for the assignment.
     */
    public static function active(int $cmid): ?self {
        return connection::is_on() ? self::where('cmid = ? AND enabled = 1', [$cmid])[0] ?? null : null;
    }

    /**
     * The collections that meet a condition in SQL.
     *
     * @return self[]
     */
    public static function where(string $condition, array $params = []): array {
        global $DB;
        $rows = $DB->get_records_select(self::TABLE, $condition, $params);
        return array_map(fn(\stdClass $row): self => new self($row), array_values($rows));
    }

    /**
     * Makes or changes an assignment's collection.
     */
    public static function save(int $cmid, bool $enabled, array $overrides): self {
        global $DB;
        $fields = ['enabled' => (int) $enabled, 'overrides' => json_encode((object) settings::valid($overrides))];
        if ($collection = self::find($cmid)) {
            $collection->update($fields);
            return $collection;
        }
        $DB->insert_record(self::TABLE, $fields + ['cmid' => $cmid, 'token' => ids::token()]);
        return self::find($cmid);
    }

    /**
     * Erases the collections whose assignment is gone, here and in the service.
     */
    public static function erase_orphans(): void {
        global $DB;
        foreach (self::where('NOT EXISTS (SELECT 1 FROM {course_modules} cm WHERE cm.id = cmid)') as $collection) {
            erasures::add(erasures::COLLECTION, $collection->id());
            documents::forget('cmid = ?', [$collection->cmid]);
            $DB->delete_records(self::TABLE, ['id' => $collection->row->id]);
        }
    }

    /**
     * Changes some of its fields.
     */
    public function update(array $fields): void {
        global $DB;
        $DB->update_record(self::TABLE, ['id' => $this->row->id] + $fields);
        foreach ($fields as $name => $value) {
            $this->row->$name = $value;
        }
    }

    /**
     * Its id in the service.
     */
    public function id(): string {
        return ids::of($this->row->token);
    }

    /**
     * The settings in which it differs from the site. In all others it follows the site's defaults.
     */
    public function overrides(): array {
        return (array) json_decode($this->row->overrides, true);
    }

    /**
     * Every setting, as it holds here.
     */
    public function settings(): array {
        return settings::with($this->overrides());
    }

    /**
     * The assignment.
     */
    public function assign(): \assign {
        global $CFG;
        require_once($CFG->dirroot . '/mod/assign/locallib.php');
        [$course, $cm] = get_course_and_cm_from_cmid($this->cmid, 'assign');
        return new \assign($cm->context, $cm, $course);
    }
}
