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
 * Takes the dismissals that a report posts, and passes them on.
 *
 * The report takes any 2xx for success. So this is no AJAX_SCRIPT, for whose errors Moodle answers 200.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use plagiarism_retold\local\connection;
use plagiarism_retold\local\documents;
use plagiarism_retold\local\ids;
use plagiarism_retold\local\people;
use plagiarism_retold\local\viewer;
use plagiarism_retold\local\wording;
use Retold\Client\Dismissals;
use Retold\Client\ServiceError;

require(__DIR__ . '/../../config.php');

[$course, $cm] = get_course_and_cm_from_cmid(required_param('id', PARAM_INT), 'assign');
require_login($course, false, $cm);
$viewer = viewer::require_current($cm->id);
$viewer->require_staff('plagiarism/retold:dismiss');
$document = $viewer->require_document(required_param('document', PARAM_INT));

try {
    $client = connection::client();
    $dismissals = Dismissals::posted(file_get_contents('php://input'));
    if (!$dismissals || !hash_equals(sesskey(), $dismissals->token)) {
        throw new moodle_exception('invalidsesskey');
    }
    \core\session\manager::write_close();
    people::add($document->id, $USER->id, people::DISMISSER);
    $said = $client->dismiss(ids::of($document->token), ids::dismisser($USER->id, $document->cmid), $dismissals);
} catch (ServiceError $error) {
    // Moodle's error page would write to the session, which is closed.
    http_response_code($error->temporary ? 503 : 422);
    send_headers('text/plain; charset=utf-8', false);
    exit(get_string('error:dismiss', 'plagiarism_retold', wording::error($error->reason, $error->getMessage())));
}
if ($document->state === documents::DONE) {
    documents::record($document, $said);
}
http_response_code(204);
