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
use plagiarism_retold\local\erasures;
use plagiarism_retold\local\urls;

/**
 * A status check, which applies only while there is something for the service to do.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
abstract class base extends \core\check\check {
    #[\Override]
    public function get_name(): string {
        return get_string('check:' . $this->get_id(), 'plagiarism_retold');
    }

    #[\Override]
    public function get_action_link(): \action_link {
        return new \action_link(urls::settings(), get_string('pluginname', 'plagiarism_retold'));
    }

    #[\Override]
    public function get_result(): result {
        $idle = !connection::is_on() && !erasures::count();
        return $idle ? new result(result::NA, get_string('check:off', 'plagiarism_retold')) : $this->examine();
    }

    /**
     * The result.
     */
    abstract public function examine(): result;
}
