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
 * What one person may see in one assignment. Every page and badge asks here.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class viewer {
    /** @var \cm_info The assignment's module, as this person sees it. */
    public readonly \cm_info $cm;
    /** @var \assign The assignment. */
    public readonly \assign $assign;
    /** @var bool Whether they are staff here. */
    private readonly bool $staff;
    /** @var \stdClass[]|null The documents that they may see, once read. */
    private ?array $documents = null;

    /**
     * Makes one for a person.
     */
    public function __construct(
        /** @var collection The assignment's collection. */
        public readonly collection $collection,
        /** @var \stdClass The person. */
        public readonly \stdClass $user,
    ) {
        $this->assign = $collection->assign();
        $course = $this->assign->get_course();
        $this->cm = get_fast_modinfo($course, $user->id)->get_cm($collection->cmid);
        $this->staff = $this->has('plagiarism/retold:viewreports')
            && ($this->has('mod/assign:viewgrades') || $this->has('mod/assign:grade'))
            && $this->cm->uservisible
            && can_access_course($course, $user, '', true);
    }

    /**
     * The current user in an assignment, if Retold is on there.
     */
    public static function current(int $cmid): ?self {
        global $USER;
        $collection = collection::active($cmid);
        return $collection ? new self($collection, $USER) : null;
    }

    /**
     * The same, or an error page if Retold is off.
     */
    public static function require_current(int $cmid): self {
        return self::current($cmid) ?? throw new \moodle_exception('error:off', 'plagiarism_retold');
    }

    /**
     * Whether they have a capability in the assignment.
     */
    public function has(string $capability): bool {
        return has_capability($capability, $this->cm->context, $this->user);
    }

    /**
     * Whether they read other people's reports here.
     */
    public function is_staff(): bool {
        return $this->staff;
    }

    /**
     * Refuses them unless they are staff with this capability.
     */
    public function require_staff(string $capability = 'plagiarism/retold:viewreports'): void {
        if (!$this->staff || !$this->has($capability)) {
            throw new \required_capability_exception($this->cm->context, $capability, 'nopermissions', '');
        }
    }

    /**
     * Whether students' names are hidden from them.
     */
    public function is_blind(): bool {
        return $this->assign->is_blind_marking() && !$this->has('mod/assign:viewblinddetails');
    }

    /**
     * The assignment's name, as plain text.
     */
    public function title(): string {
        return wording::plain($this->cm->name, $this->cm->context);
    }

    /**
     * The submissions' documents that they may see, by id, each with its `authors`. The reads do not grow with the class.
     *
     * @return \stdClass[]
     */
    public function documents(): array {
        return $this->documents ??= $this->staff ? $this->supervised() : $this->released();
    }

    /**
     * The same, for the group that they chose in Moodle's menu of groups.
     *
     * @return \stdClass[]
     */
    public function documents_of_chosen_group(): array {
        $groupid = groups_get_activity_group($this->cm, true);
        return $groupid ? self::written_by($this->documents(), $this->students([$groupid]), [$groupid]) : $this->documents();
    }

    /**
     * The assignment's sources and templates, for staff.
     *
     * @return \stdClass[]
     */
    public function materials(): array {
        global $DB;
        return $this->staff ? $DB->get_records(documents::TABLE, ['cmid' => $this->cm->id, 'submissionid' => 0], 'role, id') : [];
    }

    /**
     * One of their documents. One that is someone else's is refused in the same words as one that does not exist.
     */
    public function require_document(int $id): \stdClass {
        return $this->documents()[$id] ?? throw new \moodle_exception('error:notyours', 'plagiarism_retold');
    }

    /**
     * The documents of the students whom the grading table shows them.
     *
     * @return \stdClass[]
     */
    private function supervised(): array {
        global $DB;
        $documents = $this->read('submissionid > 0');
        // Moodle's own can_view_submission() ignores separate groups.
        $separate = $this->cm->effectivegroupmode == SEPARATEGROUPS && !$this->has('moodle/site:accessallgroups');
        $groupids = $separate ? array_keys(groups_get_activity_allowed_groups($this->cm, $this->user->id)) : null;
        $students = $groupids === [] ? [] : $this->students($groupids ?? 0);

        $instance = $this->assign->get_instance();
        $allocating = $instance->markingworkflow && $instance->markingallocation;
        if ($allocating && $this->has('mod/assign:grade') && !$this->has('mod/assign:manageallocations')) {
            $theirs = ['assignment' => $instance->id, 'allocatedmarker' => $this->user->id];
            $allocated = $DB->get_records_menu('assign_user_flags', $theirs, '', 'id, userid');
            return self::written_by($documents, array_intersect_key($students, array_flip($allocated)), []);
        }
        return self::written_by($documents, $students, $groupids);
    }

    /**
     * Their own documents and their group's, as far as the teacher lets students see them.
     *
     * @return \stdClass[]
     */
    private function released(): array {
        if (!$this->has('mod/assign:submit') || !is_enrolled($this->cm->context, $this->user)) {
            return [];
        }
        $release = new release($this->assign, $this->user->id, $this->collection->settings()['student_reports']);
        $group = $this->assign->get_submission_group($this->user->id);
        $own = 'submissionid > 0 AND (userid = ? OR (userid = 0 AND groupid = ?))';
        return array_filter($this->read($own, [$this->user->id, $group ? $group->id : 0]), $release->covers(...));
    }

    /**
     * The assignment's documents that meet a condition in SQL, each with its `authors`.
     *
     * @return \stdClass[]
     */
    private function read(string $condition, array $params = []): array {
        global $DB;
        $documents = $DB->get_records_select(documents::TABLE, "cmid = ? AND $condition", [$this->cm->id, ...$params], 'id');
        $members = people::in_group_work($this->cm->id);
        foreach ($documents as $document) {
            $document->authors = $document->userid ? [(int) $document->userid] : $members[$document->id] ?? [];
        }
        return $documents;
    }

    /**
     * Who is enrolled in these groups, or with 0 in the course, by id.
     */
    private function students(array|int $groupids): array {
        $onlyactive = !$this->has('moodle/course:viewsuspendedusers');
        return get_enrolled_users($this->cm->context, '', $groupids, 'u.id', 'u.id', 0, 0, $onlyactive);
    }

    /**
     * The documents that one of these students or groups wrote. Null stands for every group.
     *
     * @return \stdClass[]
     */
    private static function written_by(array $documents, array $students, ?array $groupids): array {
        return array_filter($documents, fn(\stdClass $document): bool =>
            array_intersect_key(array_flip($document->authors), $students)
            || (!$document->userid && ($groupids === null || in_array($document->groupid, $groupids))));
    }
}
