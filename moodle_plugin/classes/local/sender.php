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

use Retold\Client\Client;
use Retold\Client\ServiceError;
use Retold\Client\Settings as service_settings;
use Retold\Client\Upload;

/**
 * Sends the documents that wait, and the settings that have changed.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class sender {
    /** @var int The most authors that the service takes. Only the default group of a large course has more. */
    private const AUTHORS = 500;

    /**
     * Makes a sender for one run.
     */
    public function __construct(
        /** @var Client The service. */
        private readonly Client $client,
        /** @var int The size of the largest file that it takes, in bytes. */
        private readonly int $limit,
    ) {
    }

    /**
     * A condition in SQL for the documents in the queue.
     *
     * Where Retold is off, only those that the service has are sent again, so that an erased author still leaves them.
     */
    public static function queued(): string {
        $on = (int) connection::is_on();
        return "state = '" . documents::WAITING . "'
                AND (sent = 1 OR cmid IN (SELECT c.cmid FROM {" . collection::TABLE . "} c WHERE c.enabled = 1 AND 1 = $on))";
    }

    /**
     * Sends documents: templates before the work that they excuse, and new work before old.
     */
    public function send_documents(shift $shift): void {
        global $DB;
        $refused = 'SELECT c.cmid FROM {' . collection::TABLE . '} c WHERE c.refusal IS NOT NULL';
        $condition = self::queued() . " AND nexttry <= ? AND cmid NOT IN ($refused)";
        $order = 'tries, inbulk, submissionid, id';
        $path = make_request_directory() . '/document';
        foreach ($DB->get_records_select(documents::TABLE, $condition, [shift::now()], $order, '*', 0, shift::ROWS) as $document) {
            if ($shift->is_over()) {
                return;
            }
            try {
                $this->send_document($document, $path);
                $shift->succeeded();
            } catch (\Throwable $error) {
                // Whatever is wrong with one record, the others go on.
                $error = $error instanceof ServiceError ? $error : new ServiceError('moodle', $error->getMessage(), true);
                documents::record_error($document, $error);
                $shift->failed($error);
            }
        }
    }

    /**
     * Sends the settings that differ from what the service has, whether the teacher or the administrator changed them.
     */
    public function send_settings(shift $shift): void {
        foreach (collection::where('sent IS NOT NULL OR refusal IS NOT NULL') as $collection) {
            if ($shift->is_over()) {
                return;
            }
            try {
                $this->put_collection($collection);
                $shift->succeeded();
            } catch (ServiceError $error) {
                $shift->failed($error);
            }
        }
    }

    /**
     * Sends one document, by way of a local path.
     */
    private function send_document(\stdClass $document, string $path): void {
        $collection = collection::find($document->cmid);
        $content = $collection ? content::behind($document) : null;
        if (!$content) {
            documents::erase('id = ?', [$document->id]);
            return;
        }
        if (!$this->put_collection($collection)) {
            return;
        }
        $content->write_to($path, $this->limit);
        $id = ids::of($document->token);
        $authors = $this->authors($collection, $document);
        try {
            $said = $this->client->putDocument($id, new Upload(
                $path,
                $content->name,
                $collection->id(),
                $document->role,
                array_map(ids::author(...), $authors),
                $document->submissionid ? ids::work($collection, $document) : null,
                $document->handedin,
                (bool) $document->inbulk,
            ));
        } catch (ServiceError $error) {
            if ($error->reason !== 'collection_not_found') {
                throw $error;
            }
            // The service has lost data, so other things are missing too.
            feed::ask_for_audit();
            throw new ServiceError($error->reason, $error->getMessage(), true);
        }
        // If an author was erased meanwhile, it stays in the queue.
        if ($authors === people::in($document->id, people::AUTHOR)) {
            documents::record($document, $said->state === 'failed' ? $this->client->check($id) : $said);
        }
    }

    /**
     * Makes sure that the service has a collection's settings. Nothing is sent under settings that it refuses.
     */
    private function put_collection(collection $collection): bool {
        $settings = service_settings::parse($collection->settings());
        $hash = sha1(json_encode($settings));
        if ($hash !== $collection->row->sent || $collection->row->refusal !== null) {
            try {
                $this->client->putCollection($collection->id(), $settings);
                $collection->update(['sent' => $hash, 'refusal' => null]);
            } catch (ServiceError $error) {
                $error->temporary ? throw $error : $collection->update(['refusal' => $error->getMessage()]);
            }
        }
        return $collection->row->refusal === null;
    }

    /**
     * The student, or the members that the group had when its work was first sent. Never whoever uploaded it.
     *
     * @return int[]
     */
    private function authors(collection $collection, \stdClass $document): array {
        if ($document->submissionid && !$document->sent) {
            $userids = $document->userid
                ? [$document->userid]
                : array_column($collection->assign()->get_submission_group_members($document->groupid, true), 'id');
            foreach (array_slice($userids, 0, self::AUTHORS) as $userid) {
                people::add($document->id, $userid, people::AUTHOR);
            }
        }
        return people::in($document->id, people::AUTHOR);
    }
}
