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

/**
 * What Moodle calls by name.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use plagiarism_retold\check;
use plagiarism_retold\form\assignment_section;
use plagiarism_retold\local\collection;
use plagiarism_retold\output\badges;
use plagiarism_retold\output\disclosure;

defined('MOODLE_INTERNAL') || die();

require_once($CFG->dirroot . '/plagiarism/lib.php');

/**
 * The plagiarism API. Only assignments have a collection, so other activities get nothing.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class plagiarism_plugin_retold extends plagiarism_plugin {
    /**
     * The badge of a file or an online text.
     *
     * @param array $linkarray
     */
    public function get_links($linkarray): string {
        return empty($linkarray['cmid']) ? '' : badges::of((int) $linkarray['cmid'])?->for_link($linkarray) ?? '';
    }

    /**
     * What a student is told before handing in.
     *
     * @param int $cmid
     */
    public function print_disclosure($cmid): string {
        $collection = collection::active((int) $cmid);
        return $collection ? disclosure::html($collection) : '';
    }
}

/**
 * Adds Retold to an assignment's form.
 */
function plagiarism_retold_coursemodule_standard_elements(moodleform_mod $wrapper, MoodleQuickForm $form): void {
    assignment_section::add($wrapper, $form);
}

/**
 * Gives the errors in that part of the form.
 */
function plagiarism_retold_coursemodule_validation(moodleform_mod $wrapper, array $data): array {
    return assignment_section::errors($data);
}

/**
 * Saves that part of the form.
 */
function plagiarism_retold_coursemodule_edit_post_actions(stdClass $data, stdClass $course): stdClass {
    assignment_section::save($data);
    return $data;
}

/**
 * The rows on the system status page.
 */
function plagiarism_retold_status_checks(): array {
    return [new check\service(), new check\queue(), new check\failures()];
}
