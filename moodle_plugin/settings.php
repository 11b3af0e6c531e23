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
 * The administrator's page: the connection, its test, and the site's defaults.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use core\check\result;
use plagiarism_retold\check\service;
use plagiarism_retold\form\site_form;
use plagiarism_retold\local\connection;
use plagiarism_retold\local\urls;

require(__DIR__ . '/../../config.php');
require_once($CFG->libdir . '/adminlib.php');

require_login(null, false);
require_capability('moodle/site:config', context_system::instance());
if (empty($CFG->enableplagiarism)) {
    $switch = new moodle_url("/$CFG->admin/search.php", ['query' => 'enableplagiarism']);
    redirect($switch, get_string('error:subsystem', 'plagiarism_retold'));
}
admin_externalpage_setup('plagiarismretold');

$action = optional_param('action', '', PARAM_ALPHA);
if ($action !== '') {
    require_sesskey();
}
if (connection::has_moved() && in_array($action, ['moved', 'copy'])) {
    $action === 'moved' ? connection::settle_here() : connection::start_afresh();
    redirect(urls::settings(), get_string('changessaved'));
}

$form = new site_form();
if ($data = $form->get_data()) {
    $form->save($data);
    \core\notification::success(get_string('changessaved'));
}
if ($action === 'test' || ($data && $data->address !== '')) {
    $result = (new service())->examine();
    $type = [result::OK => 'success', result::WARNING => 'warning'][$result->get_status()] ?? 'error';
    redirect(urls::settings(), $result->get_summary(), null, $type);
} else if ($data) {
    redirect(urls::settings());
}

$button = fn(string $action): string
    => $OUTPUT->single_button(urls::settings(['action' => $action]), get_string("action:$action", 'plagiarism_retold'));

echo $OUTPUT->header();
echo $OUTPUT->heading(get_string('pluginname', 'plagiarism_retold'));
if (connection::has_moved()) {
    echo $OUTPUT->notification(get_string('hasmoved', 'plagiarism_retold'), 'warning', false);
    echo html_writer::div($button('moved') . $button('copy'), 'plagiarism-retold-actions');
} else {
    $status = html_writer::link(new moodle_url('/report/status/index.php'), get_string('pluginname', 'report_status'));
    echo connection::is_usable() ? html_writer::div($button('test') . $status, 'plagiarism-retold-actions') : '';
    $form->display();
}
echo $OUTPUT->footer();
