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
 * An assignment's class overview, and the table of its documents.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use plagiarism_retold\local\documents;
use plagiarism_retold\local\urls;
use plagiarism_retold\local\viewer;
use plagiarism_retold\output\document_table;
use plagiarism_retold\output\layout;

require(__DIR__ . '/../../config.php');

$cmid = required_param('id', PARAM_INT);
$tab = optional_param('tab', '', PARAM_ALPHA) === 'documents' ? 'documents' : 'overview';
$state = optional_param('state', '', PARAM_ALPHA);
[$course, $cm] = get_course_and_cm_from_cmid($cmid, 'assign');
require_login($course, false, $cm);
$viewer = viewer::require_current($cm->id);
$viewer->require_staff();
$url = urls::overview($cmid, ['tab' => $tab, 'state' => $state]);
$title = get_string($tab, 'plagiarism_retold');
$counts = array_count_values(array_column($viewer->documents_of_chosen_group(), 'state'));

layout::print_header($viewer, $url, $title);
if ($viewer->collection->row->refusal !== null) {
    echo $OUTPUT->notification(get_string('refused', 'plagiarism_retold', s($viewer->collection->row->refusal)), 'error', false);
}
if ($viewer->collection->row->catchup) {
    echo $OUTPUT->notification(get_string('catchingup', 'plagiarism_retold'), 'info', false);
}
if (!empty($counts[documents::WAITING])) {
    echo $OUTPUT->notification(get_string('unsent', 'plagiarism_retold', $counts[documents::WAITING]), 'info', false);
}

$actions = groups_print_activity_menu($viewer->cm, $url, true);
if ($viewer->has('plagiarism/retold:check')) {
    foreach (empty($counts[documents::FAILED]) ? ['earlier'] : ['earlier', 'failures'] as $what) {
        $check = new moodle_url('/plagiarism/retold/check.php', ['id' => $cmid, 'what' => $what]);
        $actions .= $OUTPUT->single_button($check, get_string("action:$what", 'plagiarism_retold'));
    }
}
echo html_writer::div($actions, 'plagiarism-retold-actions');
$tabs = [];
foreach (['overview', 'documents'] as $name) {
    $tabs[] = new tabobject($name, urls::overview($cmid, ['tab' => $name]), get_string($name, 'plagiarism_retold'));
}
echo $OUTPUT->tabtree($tabs, $tab);

if ($tab === 'documents') {
    $states = ['' => get_string('all') . ' (' . array_sum($counts) . ')'];
    foreach (documents::STATES as $name) {
        $states[$name] = get_string("state:$name", 'plagiarism_retold') . ' (' . ($counts[$name] ?? 0) . ')';
    }
    $filter = new single_select(urls::overview($cmid, ['tab' => $tab]), 'state', $states, $state, null);
    $filter->set_label(get_string('column:state', 'plagiarism_retold'));
    echo html_writer::div($OUTPUT->render($filter), 'plagiarism-retold-actions');
    document_table::print($viewer, $url, $state);
} else if (empty($counts[documents::DONE])) {
    echo html_writer::tag('p', get_string('nothingyet', 'plagiarism_retold'));
} else {
    // The group is in the address, as another tab of the browser may choose another.
    $source = ['id' => $cmid, 'group' => (int) groups_get_activity_group($viewer->cm)];
    echo layout::frame(new moodle_url('/plagiarism/retold/render.php', $source), $title);
}
echo $OUTPUT->footer();
