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

/**
 * Follows the service's feed of changed documents.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class feed {
    /**
     * Makes the next run compare the two sides in full. Either may have been restored from a backup.
     */
    public static function ask_for_audit(): void {
        global $DB;
        $DB->set_field_select(collection::TABLE, 'sent', 'unknown', 'sent IS NOT NULL');
        set_config('audit', 1, 'plagiarism_retold');
    }

    /**
     * Stores the states and scores that have changed.
     */
    public static function read(Client $client): void {
        if (get_config('plagiarism_retold', 'audit')) {
            self::audit($client);
            unset_config('audit', 'plagiarism_retold');
            return;
        }
        foreach ($client->feed((int) get_config('plagiarism_retold', 'after')) as $after => $changes) {
            self::record($changes, $after);
        }
    }

    /**
     * Reads the feed from its start, and sends again what the service does not know.
     */
    private static function audit(Client $client): void {
        global $DB;
        $held = 'sent = 1 AND state NOT IN (?, ?)';
        $missing = $DB->get_records_select_menu(documents::TABLE, $held, [documents::WAITING, documents::ERASED], '', 'token, id');
        foreach ($client->feed(0) as $after => $changes) {
            foreach (self::record($changes, $after) as $token) {
                unset($missing[$token]);
            }
        }
        foreach ($missing as $id) {
            documents::send_again($id, true);
        }
    }

    /**
     * Stores a page of the feed, and its end.
     *
     * @return string[] The tokens of this site's documents on it
     */
    private static function record(array $changes, int $after): array {
        global $DB;
        $tokens = array_filter(array_map(ids::token_in(...), array_keys($changes)));
        $documents = array_column($DB->get_records_list(documents::TABLE, 'token', $tokens), null, 'token');
        foreach ($tokens as $token) {
            $said = $changes[ids::of($token)];
            $document = $documents[$token] ?? null;
            if ($document && $document->state !== documents::WAITING) {
                documents::record($document, $said);
            } else if (!$document && $said) {
                // Nothing in Moodle leads to it, so no request could ever erase it.
                erasures::add(erasures::DOCUMENT, $said->id);
            }
        }
        if ($after !== (int) get_config('plagiarism_retold', 'after')) {
            set_config('after', $after, 'plagiarism_retold');
        }
        return $tokens;
    }
}
