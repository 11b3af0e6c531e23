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
 * What one viewer may call each document. All labels are plain text, and the service stores none.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class labels {
    /** @var string[] The label of each document that the viewer may see, by its id in Moodle. */
    public readonly array $whole;
    /** @var string[] The part of each label that says which file or text it is. */
    public readonly array $parts;
    /** @var string[] The part that says whose it is. */
    public readonly array $owners;

    /**
     * Reads the names. The reads do not grow with the class.
     */
    public function __construct(
        /** @var viewer Who is looking. */
        private readonly viewer $viewer,
    ) {
        // Students know their own names.
        $blind = $viewer->is_staff() && $viewer->is_blind();
        $documents = $viewer->documents();
        $names = $blind ? $this->participant_numbers($documents) : $this->full_names($documents);
        $groups = $blind ? [] : groups_get_all_groups($viewer->cm->course);
        $owners = $parts = $whole = $counts = [];
        foreach ($documents as $id => $document) {
            $group = $groups[$document->groupid] ?? null;
            $authors = implode(', ', array_intersect_key($names, array_flip($document->authors)));
            $owners[$id] = $group
                ? wording::plain($group->name, $viewer->cm->context)
                : ($authors ?: get_string('label:group', 'plagiarism_retold'));
            $parts[$id] = self::part($document);
            // People put their names into the names of files.
            if ($blind && $document->kind === 'file') {
                $counts[$document->submissionid] = ($counts[$document->submissionid] ?? 0) + 1;
                $parts[$id] = get_string('label:numbered', 'plagiarism_retold', $counts[$document->submissionid]);
            }
            if ($document->attempt) {
                $facts = ['part' => $parts[$id], 'attempt' => $document->attempt + 1];
                $parts[$id] = get_string('label:attempt', 'plagiarism_retold', $facts);
            }
            $whole[$id] = get_string('label:document', 'plagiarism_retold', ['owner' => $owners[$id], 'part' => $parts[$id]]);
        }
        foreach ($viewer->materials() as $id => $document) {
            $whole[$id] = $parts[$id] = self::part($document);
        }
        [$this->whole, $this->parts, $this->owners] = [$whole, $parts, $owners];
    }

    /**
     * Labels and links for the documents that a page mentions, wherever they are.
     *
     * @param string[] $ids As the service knows them
     * @return array{array<string, string>, array<string, string>}
     */
    public function for_service(array $ids): array {
        global $DB;
        $labels = $links = [];
        foreach ($ids as $id) {
            $labels[$id] = get_string(str_starts_with($id, 'shared~') ? 'label:shared' : 'label:elsewhere', 'plagiarism_retold');
        }
        $homes = [$this->viewer->cm->id => $this];
        foreach ($DB->get_records_list(documents::TABLE, 'token', array_filter(array_map(ids::token_in(...), $ids))) as $document) {
            $id = ids::of($document->token);
            $home = $homes[$document->cmid] ??= $this->elsewhere($document->cmid) ?? false;
            $label = $home ? $home->whole[$document->id] ?? null : null;
            if ($home === $this) {
                $labels[$id] = $label ?? get_string('label:classmate', 'plagiarism_retold');
            } else if ($label !== null) {
                $labels[$id] = get_string('label:from', 'plagiarism_retold', [
                    'label' => $label,
                    'assignment' => $home->viewer->title(),
                    'course' => wording::plain($home->viewer->assign->get_course()->shortname, $home->viewer->cm->context),
                ]);
            }
            if ($label !== null && $document->submissionid) {
                $links[$id] = urls::on($document, 'report')->out(false);
            }
        }
        return [$labels, $links];
    }

    /**
     * The labels of another assignment, if the viewer may have them.
     *
     * Not if either is marked blind: a match with the same student's other work would tie a number to a name.
     */
    private function elsewhere(int $cmid): ?self {
        global $DB;
        if ($this->viewer->is_blind() || !$DB->record_exists('course_modules', ['id' => $cmid, 'deletioninprogress' => 0])) {
            return null;
        }
        $viewer = viewer::current($cmid);
        return $viewer && $viewer->is_staff() && !$viewer->is_blind() ? new self($viewer) : null;
    }

    /**
     * The names of the documents' authors, by user id.
     */
    private function full_names(array $documents): array {
        global $DB;
        $fields = 'id' . \core_user\fields::for_name()->get_sql()->selects;
        $users = $DB->get_records_list('user', 'id', array_merge(...array_column($documents, 'authors')), 'lastname', $fields);
        $full = $this->viewer->has('moodle/site:viewfullnames');
        return array_map(fn(\stdClass $user): string => fullname($user, $full), $users);
    }

    /**
     * What the grading table calls them under blind marking, by user id.
     */
    private function participant_numbers(array $documents): array {
        global $DB;
        $assign = $this->viewer->assign;
        $numbers = $DB->get_records_menu('assign_user_mapping', ['assignment' => $assign->get_instance()->id], '', 'userid, id');
        foreach (array_merge(...array_column($documents, 'authors')) as $userid) {
            $numbers[$userid] ??= $assign->get_uniqueid_for_user($userid);
        }
        asort($numbers);
        return array_map(fn(int $number): string => get_string('participant', 'assign') . " $number", $numbers);
    }

    /**
     * A file's name, or what kind of text it is.
     */
    private static function part(\stdClass $document): string {
        return $document->filename ?? get_string("label:$document->kind", 'plagiarism_retold');
    }
}
