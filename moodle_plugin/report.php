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
 * A document's report inside Moodle's page, or why there is none.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use plagiarism_retold\local\documents;
use plagiarism_retold\local\labels;
use plagiarism_retold\local\urls;
use plagiarism_retold\local\viewer;
use plagiarism_retold\output\document_table;
use plagiarism_retold\output\layout;

require(__DIR__ . '/../../config.php');

[$course, $cm] = get_course_and_cm_from_cmid(required_param('id', PARAM_INT), 'assign');
require_login($course, false, $cm);
$viewer = viewer::require_current($cm->id);
$document = $viewer->require_document(required_param('document', PARAM_INT));
$label = (new labels($viewer))->whole[$document->id];
$title = get_string('report', 'plagiarism_retold', $label);

layout::print_header($viewer, urls::on($document, 'report'), $title);
if ($document->state === documents::DONE) {
    $links = $viewer->is_staff() ? [get_string('overview', 'plagiarism_retold') => urls::overview($document->cmid)] : [];
    echo layout::frame(urls::on($document, 'render'), $title, $links);
} else {
    echo $OUTPUT->heading(s($label));
    $type = $document->state === documents::FAILED ? 'warning' : 'info';
    echo $OUTPUT->notification(get_string("about:$document->state", 'plagiarism_retold'), $type, false);
    echo html_writer::div(document_table::reason($viewer, $document), 'plagiarism-retold-actions');
}
echo $OUTPUT->footer();
