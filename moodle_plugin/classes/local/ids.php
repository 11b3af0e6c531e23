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
 * The ids by which the service knows things.
 *
 * Those of documents are random: reports show them, also under blind marking, and a restored database gives out
 * its row numbers a second time. All start with the site's own mark.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class ids {
    /**
     * Gives the site a new mark, so that nothing in the service is its own.
     */
    public static function renew(): void {
        set_config('site', bin2hex(random_bytes(4)), 'plagiarism_retold');
    }

    /**
     * A new random part.
     */
    public static function token(): string {
        return bin2hex(random_bytes(10));
    }

    /**
     * The id of a document or a collection.
     */
    public static function of(string $token): string {
        return get_config('plagiarism_retold', 'site') . "-$token";
    }

    /**
     * The random part of an id, or null if the id is not of this site.
     */
    public static function token_in(string $id): ?string {
        return preg_match('/^' . self::of('([0-9a-f]{20})') . '$/D', $id, $found) ? $found[1] : null;
    }

    /**
     * The documents that a page mentions by id: this site's, and those that other tenants share.
     *
     * @return string[]
     */
    public static function found_in(string $page): array {
        preg_match_all('/' . self::of('[0-9a-f]{20}') . '|shared~[0-9a-f]+/', $page, $found);
        return array_unique($found[0]);
    }

    /**
     * A student's id, the same in every assignment.
     */
    public static function author(int $userid): string {
        return self::of("u$userid");
    }

    /**
     * A teacher's id in one assignment, as Moodle erases a person context by context.
     */
    public static function dismisser(int $userid, int $cmid): string {
        return self::of("t$userid-$cmid");
    }

    /**
     * What all attempts and files of one student or group in an assignment share.
     */
    public static function work(collection $collection, \stdClass $document): string {
        return $collection->id() . ($document->userid ? "-u$document->userid" : "-g$document->groupid");
    }
}
