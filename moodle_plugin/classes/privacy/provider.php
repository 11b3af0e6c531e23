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

namespace plagiarism_retold\privacy;

use core_privacy\local\metadata\collection as metadata;
use core_privacy\local\request\approved_contextlist;
use core_privacy\local\request\approved_userlist;
use core_privacy\local\request\contextlist;
use core_privacy\local\request\transform;
use core_privacy\local\request\userlist;
use core_privacy\local\request\writer;
use plagiarism_retold\local\connection;
use plagiarism_retold\local\documents;
use plagiarism_retold\local\ids;
use plagiarism_retold\local\people;
use plagiarism_retold\local\wording;
use Retold\Client\ServiceError;

/**
 * Exports and erases a person's data, in Moodle and in the service.
 *
 * It answers requests itself. The hooks that assignments call for plagiarism plugins know of neither group work
 * nor the staff who dismissed matches.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class provider implements
    \core_privacy\local\metadata\provider,
    \core_privacy\local\request\core_userlist_provider,
    \core_privacy\local\request\plugin\provider {
    #[\Override]
    public static function get_metadata(metadata $collection): metadata {
        $described = fn(string ...$names): array => array_combine($names, preg_filter('/^/', 'privacy:field:', $names));
        $fields = $described('userid', 'filename', 'handedin', 'state', 'score');
        $collection->add_database_table(documents::TABLE, $fields, 'privacy:documents');
        $collection->add_database_table(people::TABLE, $described('userid', 'part'), 'privacy:people');
        $collection->add_external_location_link('retold', $described('userid', 'content', 'handedin', 'labels'), 'privacy:service');
        $collection->add_subsystem_link('core_message', [], 'privacy:messages');
        return $collection;
    }

    #[\Override]
    public static function get_contexts_for_userid(int $userid): contextlist {
        $sql = 'SELECT ctx.id
                  FROM {context} ctx
                  JOIN (' . people::sql() . ') parts ON parts.cmid = ctx.instanceid
                 WHERE ctx.contextlevel = :module AND parts.userid = :userid';
        return (new contextlist())->add_from_sql($sql, ['module' => CONTEXT_MODULE, 'userid' => $userid]);
    }

    #[\Override]
    public static function get_users_in_context(userlist $userlist): void {
        if ($userlist->get_context() instanceof \context_module) {
            $sql = 'SELECT userid FROM (' . people::sql() . ') parts WHERE cmid = :cmid';
            $userlist->add_from_sql('userid', $sql, ['cmid' => $userlist->get_context()->instanceid]);
        }
    }

    #[\Override]
    public static function export_user_data(approved_contextlist $contextlist): void {
        $userid = $contextlist->get_user()->id;
        $contexts = array_filter($contextlist->get_contexts(), fn(\context $context): bool => $context instanceof \context_module);
        $path = [get_string('pluginname', 'plagiarism_retold')];
        $written = [];
        foreach ($contexts as $context) {
            $written[$context->id] = self::written_by($userid, $context->instanceid);
            writer::with_context($context)->export_data($path, (object) [
                'documents' => array_map(self::describe(...), array_values($written[$context->id])),
            ]);
        }
        try {
            $client = connection::client();
            $held = array_column($client->author(ids::author($userid))['documents'], null, 'id');
            foreach ($contexts as $context) {
                $ids = array_map(ids::of(...), array_column($written[$context->id], 'token'));
                writer::with_context($context)->export_related_data($path, 'service', (object) [
                    'documents' => array_values(array_intersect_key($held, array_flip($ids))),
                    'dismissals' => $client->author(ids::dismisser($userid, $context->instanceid))['dismissals'],
                ]);
            }
        } catch (ServiceError $error) {
            $missing = get_string('privacy:incomplete', 'plagiarism_retold', wording::error($error->reason, $error->getMessage()));
            foreach ($contexts as $context) {
                writer::with_context($context)->export_related_data($path, 'incomplete', (object) ['error' => $missing]);
            }
            // Moodle goes on with the export, and tells the privacy officer.
            throw new \moodle_exception('privacy:incomplete', 'plagiarism_retold', '', $error->reason);
        }
    }

    #[\Override]
    public static function delete_data_for_all_users_in_context(\context $context): void {
        if ($context instanceof \context_module) {
            documents::erase('cmid = ? AND submissionid > 0', [$context->instanceid]);
        }
    }

    #[\Override]
    public static function delete_data_for_user(approved_contextlist $contextlist): void {
        foreach ($contextlist->get_contexts() as $context) {
            if ($context instanceof \context_module) {
                people::erase($contextlist->get_user()->id, $context->instanceid);
            }
        }
    }

    #[\Override]
    public static function delete_data_for_users(approved_userlist $userlist): void {
        if ($userlist->get_context() instanceof \context_module) {
            foreach ($userlist->get_userids() as $userid) {
                people::erase($userid, $userlist->get_context()->instanceid);
            }
        }
    }

    /**
     * The documents in an assignment that a person wrote, alone or in a group.
     *
     * @return \stdClass[]
     */
    private static function written_by(int $userid, int $cmid): array {
        global $DB;
        $ingroup = 'SELECT documentid FROM {' . people::TABLE . '} p WHERE p.userid = ? AND p.part = ?';
        $params = [$cmid, $userid, $userid, people::AUTHOR];
        return $DB->get_records_select(documents::TABLE, "cmid = ? AND (userid = ? OR id IN ($ingroup))", $params, 'id');
    }

    /**
     * What Moodle holds of a document.
     */
    private static function describe(\stdClass $document): array {
        return [
            'id' => ids::of($document->token),
            'filename' => $document->filename,
            'handedin' => transform::datetime($document->handedin),
            'result' => wording::result($document),
            'reason' => wording::reason($document),
        ];
    }
}
