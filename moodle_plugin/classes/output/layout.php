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

use plagiarism_retold\local\viewer;

/**
 * What the report's page and the overview's share.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class layout {
    /**
     * Prints the top of a page inside the assignment.
     */
    public static function print_header(viewer $viewer, \moodle_url $url, string $title): void {
        global $OUTPUT, $PAGE;
        $PAGE->set_url($url);
        $PAGE->set_title(s($title) . \moodle_page::TITLE_SEPARATOR . $viewer->cm->get_formatted_name());
        $PAGE->set_heading($viewer->assign->get_course()->fullname);
        $PAGE->set_secondary_active_tab($viewer->is_staff() ? 'retold' : 'modulepage');
        $PAGE->activityheader->disable();
        echo $OUTPUT->header();
    }

    /**
     * A page from the service in a frame, under links and the buttons that download it.
     *
     * @param \moodle_url $source Its address on render.php
     * @param array<string, \moodle_url> $links By their text
     */
    public static function frame(\moodle_url $source, string $title, array $links = []): string {
        global $OUTPUT;
        foreach (['pdf', 'csv'] as $format) {
            $links[get_string("download:$format", 'plagiarism_retold')] = new \moodle_url($source, ['format' => $format]);
        }
        $buttons = [];
        foreach ($links as $text => $url) {
            $buttons[] = ['text' => $text, 'url' => $url->out(false)];
        }
        $context = ['source' => $source->out(false), 'title' => $title, 'buttons' => $buttons];
        return $OUTPUT->render_from_template('plagiarism_retold/frame', $context);
    }
}
