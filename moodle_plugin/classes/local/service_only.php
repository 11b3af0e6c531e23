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
 * Lets curl reach the address that the administrator entered, and nothing else.
 *
 * Moodle's own rules block private addresses and unusual ports, which is where the service normally is.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class service_only extends \core\files\curl_security_helper {
    /**
     * Allows what lies under this address.
     */
    public function __construct(
        /** @var string The service's address. */
        private readonly string $address,
    ) {
    }

    #[\Override]
    public function url_is_blocked($urlstring, $notused = null): bool {
        return !str_starts_with($urlstring, rtrim($this->address, '/') . '/v1/');
    }

    #[\Override]
    public function get_resolve_info(): array {
        return [];
    }
}
