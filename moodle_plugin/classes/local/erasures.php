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

/**
 * What the service has yet to erase. A row stays until the service has said that it is done.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class erasures {
    /** @var string The table. */
    public const TABLE = 'plagiarism_retold_erasure';
    /** @var string One document. */
    public const DOCUMENT = 'document';
    /** @var string A collection and its documents. */
    public const COLLECTION = 'collection';
    /** @var string Who made some dismissals. */
    public const PERSON = 'person';

    /**
     * Queues an erasure.
     */
    public static function add(string $kind, string $target): void {
        global $DB;
        $DB->insert_record(self::TABLE, ['kind' => $kind, 'target' => $target, 'timecreated' => shift::now()]);
    }

    /**
     * How many are waiting.
     */
    public static function count(): int {
        global $DB;
        return $DB->count_records(self::TABLE);
    }

    /**
     * Carries them out. Those that have failed go last, so that they hold up no other.
     */
    public static function send(Client $client, shift $shift): void {
        global $DB;
        foreach ($DB->get_records(self::TABLE, null, 'tries, id', '*', 0, shift::ROWS) as $erasure) {
            if ($shift->is_over()) {
                return;
            }
            try {
                match ($erasure->kind) {
                    self::DOCUMENT => $client->eraseDocument($erasure->target),
                    self::COLLECTION => $client->eraseCollection($erasure->target),
                    self::PERSON => $client->eraseAuthor($erasure->target),
                };
                $DB->delete_records(self::TABLE, ['id' => $erasure->id]);
                $shift->succeeded();
            } catch (ServiceError $error) {
                $DB->set_field(self::TABLE, 'tries', $erasure->tries + 1, ['id' => $erasure->id]);
                $shift->failed($error);
            }
        }
    }
}
