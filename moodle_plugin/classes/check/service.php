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

namespace plagiarism_retold\check;

use core\check\result;
use plagiarism_retold\local\connection;
use plagiarism_retold\local\wording;
use Retold\Client\ServiceError;

/**
 * Whether the service answers, takes the key, and can work.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class service extends base {
    #[\Override]
    public function examine(): result {
        try {
            $info = connection::probe();
        } catch (ServiceError $error) {
            // Only an administrator is told what curl said, as it names the service's host.
            $cause = $error->reason === ServiceError::UNREACHABLE ? ' ' . $error->getMessage() : '';
            return new result(result::ERROR, s(wording::error($error->reason, $error->getMessage()) . $cause));
        }
        $facts = array_map('s', ['version' => $info['version'], 'tenant' => $info['tenant']]);
        return match (true) {
            !$info['accepting'] => new result(result::ERROR, get_string('check:full', 'plagiarism_retold')),
            !$info['worker'] => new result(result::WARNING, get_string('check:noworker', 'plagiarism_retold')),
            default => new result(result::OK, get_string('check:connected', 'plagiarism_retold', $facts)),
        };
    }
}
