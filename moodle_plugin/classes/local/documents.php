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

use Retold\Client\Document;
use Retold\Client\ServiceError;

/**
 * The rows of documents, and their moves from state to state. Nothing here calls the service.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class documents {
    /** @var string The table. */
    public const TABLE = 'plagiarism_retold_document';
    /** @var string It has yet to be sent. */
    public const WAITING = 'waiting';
    /** @var string The service has it, and no report yet. */
    public const CHECKING = 'checking';
    /** @var string It has a report, or serves as a source or a template. */
    public const DONE = 'done';
    /** @var string It could not be sent or read. */
    public const FAILED = 'failed';
    /** @var string The service erased it, as its time was up. */
    public const ERASED = 'erased';
    /** @var string[] Every state. */
    public const STATES = [self::WAITING, self::CHECKING, self::DONE, self::FAILED, self::ERASED];

    /**
     * Puts a new document in the queue.
     */
    public static function add(content $content, array $fields): void {
        global $DB;
        $DB->insert_record(self::TABLE, $fields + self::in_state(self::WAITING) + [
            'token' => ids::token(),
            'role' => $content->role,
            'kind' => $content->kind,
            'fingerprint' => $content->fingerprint,
            'filename' => $content->kind === 'file' ? $content->name : null,
        ]);
    }

    /**
     * Puts a document back in the queue.
     */
    public static function send_again(int $id, bool $inbulk = false): void {
        global $DB;
        $DB->update_record(self::TABLE, ['id' => $id, 'inbulk' => (int) $inbulk] + self::in_state(self::WAITING));
    }

    /**
     * Whether a teacher can ask for it to be sent again.
     */
    public static function can_retry(\stdClass $document): bool {
        return in_array($document->state, [self::FAILED, self::ERASED]) || $document->tries > 0;
    }

    /**
     * Stores what the service says of a document. Null means that it erased it.
     */
    public static function record(\stdClass $document, ?Document $said): void {
        global $DB;
        $state = match ($said?->state) {
            null => self::ERASED,
            'done' => self::DONE,
            'failed' => self::FAILED,
            default => self::CHECKING,
        };
        $fields = [
            'state' => $state,
            'score' => $state === self::DONE && $said->level ? round($said->score, 8) : null,
            'scorelevel' => $state === self::DONE ? $said->level : null,
            'errorcode' => $said?->errorCode,
            'errormessage' => $said?->errorMessage,
            'sent' => 1,
        ];
        // An audit passes every document through here, and nearly all are as they were.
        if (array_filter($fields, fn(mixed $value, string $name): bool => $value != $document->$name, ARRAY_FILTER_USE_BOTH)) {
            $DB->update_record(self::TABLE, ['id' => $document->id] + $fields + self::in_state($state));
        }
    }

    /**
     * Stores why a document could not be sent: it is tried again later, or has failed.
     */
    public static function record_error(\stdClass $document, ServiceError $error): void {
        global $DB;
        $fields = ['id' => $document->id, 'errorcode' => $error->reason, 'errormessage' => $error->getMessage()];
        $tries = $document->tries + 1;
        $later = ['tries' => $tries, 'nexttry' => shift::now() + \Retold\Client\Backoff::seconds($tries)];
        $DB->update_record(self::TABLE, $fields + ($error->temporary ? $later : self::in_state(self::FAILED)));
    }

    /**
     * Erases the documents that meet a condition in SQL, here and in the service.
     */
    public static function erase(string $condition, array $params = []): void {
        global $DB;
        foreach ($DB->get_records_select_menu(self::TABLE, $condition, $params, '', 'id, token') as $id => $token) {
            // Also one that waits: it may be on its way at this moment.
            erasures::add(erasures::DOCUMENT, ids::of($token));
            self::forget('id = ?', [$id]);
        }
    }

    /**
     * Erases the documents whose submission is gone.
     */
    public static function erase_orphans(): void {
        self::erase('submissionid > 0 AND NOT EXISTS (SELECT 1 FROM {assign_submission} s WHERE s.id = submissionid)');
    }

    /**
     * Deletes the rows that meet a condition in SQL, and tells the service nothing.
     */
    public static function forget(string $condition, array $params): void {
        global $DB;
        $DB->delete_records_select(people::TABLE, 'documentid IN (SELECT id FROM {' . self::TABLE . "} WHERE $condition)", $params);
        $DB->delete_records_select(self::TABLE, $condition, $params);
    }

    /**
     * The fields of a document that has just come into a state.
     */
    private static function in_state(string $state): array {
        return ['state' => $state, 'timemodified' => shift::now(), 'tries' => 0, 'nexttry' => 0]
            + array_fill_keys(['score', 'scorelevel', 'errorcode', 'errormessage'], null);
    }
}
