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
 * Queues earlier work, every failure, or one document.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use plagiarism_retold\local\documents;
use plagiarism_retold\local\urls;
use plagiarism_retold\local\viewer;

require(__DIR__ . '/../../config.php');

[$course, $cm] = get_course_and_cm_from_cmid(required_param('id', PARAM_INT), 'assign');
require_login($course, false, $cm);
$viewer = viewer::require_current($cm->id);
$viewer->require_staff('plagiarism/retold:check');
require_sesskey();
$what = optional_param('what', '', PARAM_ALPHA);
$back = urls::overview($viewer->cm->id, ['tab' => 'documents']);

if ($what === 'earlier') {
    $viewer->collection->update(['catchup' => 1]);
    redirect($back);
}
if ($what === 'failures') {
    $failed = fn(stdClass $document): bool => $document->state === documents::FAILED;
    $chosen = array_filter($viewer->documents_of_chosen_group() + $viewer->materials(), $failed);
} else {
    $id = required_param('document', PARAM_INT);
    $chosen = array_filter([$viewer->materials()[$id] ?? $viewer->require_document($id)], documents::can_retry(...));
}
foreach ($chosen as $document) {
    documents::send_again($document->id);
}
redirect($back);
