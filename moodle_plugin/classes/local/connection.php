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

use core\encryption;
use Retold\Client\Client;
use Retold\Client\ServiceError;

defined('MOODLE_INTERNAL') || die();

require_once(__DIR__ . '/../../client/autoload.php');

/**
 * Where the service is, the key, and whether this site may use them.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class connection {
    /**
     * Whether plagiarism plugins are on, and this one.
     */
    public static function is_on(): bool {
        global $CFG;
        return !empty($CFG->enableplagiarism) && get_config('plagiarism_retold', 'enabled');
    }

    /**
     * The service's address, or an empty string.
     */
    public static function address(): string {
        return (string) get_config('plagiarism_retold', 'address');
    }

    /**
     * Whether the site is no longer where the connection was saved. A copy must not change the original's documents.
     */
    public static function has_moved(): bool {
        $place = get_config('plagiarism_retold', 'place');
        return $place && $place !== self::place();
    }

    /**
     * Whether the service may be called.
     */
    public static function is_usable(): bool {
        return self::address() !== '' && !self::has_moved();
    }

    /**
     * The client.
     *
     * @throws ServiceError if the service may not be called
     */
    public static function client(): Client {
        if (!self::is_usable()) {
            throw new ServiceError(self::has_moved() ? 'moved' : 'no_address', '', true);
        }
        return new Client(new curl_transport(self::address()), self::address(), self::key());
    }

    /**
     * Asks the service about itself, and remembers the methods that it offers.
     *
     * @throws ServiceError
     */
    public static function probe(): array {
        $info = self::client()->info();
        $methods = implode(',', $info['methods']);
        if ($methods !== get_config('plagiarism_retold', 'methods')) {
            set_config('methods', $methods, 'plagiarism_retold');
        }
        return $info;
    }

    /**
     * Whether there is a key.
     */
    public static function has_key(): bool {
        return self::key() !== '';
    }

    /**
     * Saves a new address and key. The service there may lack documents, so the next run compares the two sides.
     */
    public static function save(string $address, #[\SensitiveParameter] string $key): void {
        add_to_config_log('address', self::address(), $address, 'plagiarism_retold');
        set_config('address', $address, 'plagiarism_retold');
        set_config('key', $address === '' ? null : encryption::encrypt($key), 'plagiarism_retold');
        if (!self::has_moved()) {
            self::settle_here();
        }
    }

    /**
     * Says that this is the site that the service's documents belong to.
     */
    public static function settle_here(): void {
        set_config('place', self::place(), 'plagiarism_retold');
        feed::ask_for_audit();
    }

    /**
     * Says that this site is a copy. It forgets the original's documents and key, and erases nothing in the service.
     */
    public static function start_afresh(): void {
        global $DB;
        foreach ([people::TABLE, documents::TABLE, erasures::TABLE] as $table) {
            $DB->delete_records($table);
        }
        $DB->execute('UPDATE {' . collection::TABLE . '} SET sent = NULL, refusal = NULL, catchup = 0');
        ids::renew();
        foreach (['address', 'key', 'place'] as $name) {
            unset_config($name, 'plagiarism_retold');
        }
    }

    /**
     * The key, or an empty string if there is none that this site's secret opens.
     */
    private static function key(): string {
        try {
            return encryption::decrypt((string) get_config('plagiarism_retold', 'key'));
        } catch (\moodle_exception) {
            return '';
        }
    }

    /**
     * Where the site is. It is a hash, so that a search and replace of the site's address leaves it alone.
     */
    private static function place(): string {
        global $CFG;
        return sha1(preg_replace('~^https?://~', '', $CFG->wwwroot) . "\n$CFG->dbname\n$CFG->prefix");
    }
}
