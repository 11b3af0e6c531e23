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
 * Passes on a report or an overview from the service: HTML for the frame, or a download.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use plagiarism_retold\local\rendering;
use plagiarism_retold\local\viewer;
use plagiarism_retold\local\wording;
use Retold\Client\ServiceError;

require(__DIR__ . '/../../config.php');

[$course, $cm] = get_course_and_cm_from_cmid(required_param('id', PARAM_INT), 'assign');
require_login($course, false, $cm);
$viewer = viewer::require_current($cm->id);
$documentid = optional_param('document', 0, PARAM_INT);
$format = optional_param('format', 'html', PARAM_ALPHA);
if (!in_array($format, ['html', 'pdf', 'csv'])) {
    throw new moodle_exception('invalidparameter', 'debug');
}
$document = $documentid ? $viewer->require_document($documentid) : $viewer->require_staff();
$PAGE->set_url('/plagiarism/retold/render.php', ['id' => $viewer->cm->id]);

// A slow service must not hold up this person's other pages. Choosing the group is the last change to the session.
groups_get_activity_group($cm, true);
\core\session\manager::write_close();
try {
    $rendering = new rendering($viewer);
    $page = $document ? $rendering->report($document, $format) : $rendering->overview($format);
} catch (ServiceError $error) {
    http_response_code(503);
    send_headers('text/html; charset=utf-8', false);
    // Moodle's renderers would write to the session, which is closed.
    $message = get_string('error:render', 'plagiarism_retold', wording::error($error->reason, $error->getMessage()));
    echo '<!DOCTYPE html>', html_writer::tag('p', s($message), ['role' => 'alert', 'style' => 'font-family: sans-serif']);
    exit;
}

foreach ($page->headers($document ? $rendering->labels->whole[$document->id] : $viewer->title()) as $name => $value) {
    header("$name: $value");
}
echo $page->body;
