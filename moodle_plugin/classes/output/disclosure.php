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

namespace plagiarism_retold\output;

use plagiarism_retold\local\collection;

/**
 * What a student is told before handing in.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class disclosure {
    /**
     * The site's own text or the standard one, and then what this assignment's settings mean for the student.
     */
    public static function html(collection $collection): string {
        global $OUTPUT;
        $settings = $collection->settings();
        $text = trim((string) get_config('plagiarism_retold', 'disclosure')) ?: get_string('disclosure:text', 'plagiarism_retold');
        $context = \context_module::instance($collection->cmid);
        $facts = array_filter([
            $settings['join_archive'] ? get_string('disclosure:archive', 'plagiarism_retold') : '',
            $settings['keep_days'] ? get_string('disclosure:kept', 'plagiarism_retold', $settings['keep_days']) : '',
            get_string("disclosure:{$settings['student_reports']}", 'plagiarism_retold'),
        ]);
        return $OUTPUT->render_from_template('plagiarism_retold/disclosure', [
            'text' => format_text($text, FORMAT_MOODLE, ['context' => $context]),
            'facts' => implode(' ', $facts),
        ]);
    }
}
