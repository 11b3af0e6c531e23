<?php
// Works a test site through Moodle's own APIs. Takes the site's folder, and on standard input a JSON list of
// [action, arguments]. Prints the list of their results. Anything else that is printed fails the test.

namespace retold_tests;

use plagiarism_retold\local\collection;
use plagiarism_retold\local\connection;
use plagiarism_retold\local\documents;
use plagiarism_retold\local\ids;

define('CLI_SCRIPT', true);
require($argv[1] . '/config.php');
foreach (['lib/testing/generator/lib', 'lib/adminlib', 'course/lib', 'group/lib', 'mod/assign/locallib'] as $library) {
    require_once("$CFG->dirroot/$library.php");
}

// With debugging on, a backup would log each of its steps. This is backup::LOG_ERROR.
$CFG->backup_error_log_logger_level = 10;

const PASSWORD = 'Test-pass-1';

function generator(): \testing_data_generator {
    static $generator = new \testing_data_generator();
    return $generator;
}

function act_as(int $userid): void {
    \core\session\manager::set_user(\core_user::get_user($userid));
}

function assign(int $cmid): \assign {
    [$course, $cm] = get_course_and_cm_from_cmid($cmid, 'assign');
    return new \assign($cm->context, $cm, $course);
}

/** @param array<string, string> $files Base64, by name */
function draft(array $files): int {
    global $USER;
    $place = ['contextid' => \context_user::instance($USER->id)->id, 'component' => 'user', 'filearea' => 'draft'];
    $place += ['itemid' => file_get_unused_draft_itemid(), 'filepath' => '/', 'userid' => $USER->id];
    foreach ($files as $name => $data) {
        get_file_storage()->create_file_from_string($place + ['filename' => $name], base64_decode($data));
    }
    return $place['itemid'];
}

function trace(string $line): void {
    $GLOBALS['retoldlog'] .= "$line\n";
}

function about(): array {
    global $CFG;
    return ['url' => $CFG->wwwroot, 'code' => $CFG->dirroot, 'release' => $CFG->release];
}

function sql(string $query, array $params = []): array {
    global $DB;
    if (str_starts_with($query, 'SELECT')) {
        return iterator_to_array($DB->get_recordset_sql($query, $params), false);
    }
    return [$DB->execute($query, $params)];
}

function config(array $values, ?string $plugin = 'plagiarism_retold'): void {
    foreach ($values as $name => $value) {
        set_config($name, $value, $plugin);
    }
}

/** What Moodle's own installer objects to in an unpacked plugin. */
function validate(string $zip): array {
    global $CFG;
    $folder = make_request_directory();
    $validator = \core\update\validator::instance($folder, \core_plugin_manager::instance()->unzip_plugin_file($zip, $folder));
    $validator->assert_plugin_type('plagiarism');
    $validator->assert_moodle_version($CFG->version);
    $validator->execute();
    $objections = array_filter($validator->get_messages(), fn($message) => in_array($message->level, ['error', 'warning']));
    return array_values(array_diff(array_column($objections, 'msgcode'), ['targetexists']));
}

/** Leaves the plugin as it is just after its installation. */
function as_installed(): void {
    global $DB;
    connection::start_afresh();
    $DB->delete_records(collection::TABLE);
    foreach (array_diff(array_keys((array) get_config('plagiarism_retold')), ['version', 'site']) as $name) {
        unset_config($name, 'plagiarism_retold');
    }
    set_config('enableplagiarism', 1);
}

function connect(string $address, string $key): void {
    connection::save($address, $key);
    set_config('enabled', 1, 'plagiarism_retold');
}

function user(string $name, bool $admin = false): array {
    global $CFG;
    [$first, $last] = explode(' ', $name, 2);
    $username = 'retold' . bin2hex(random_bytes(4));
    $user = generator()->create_user([
        'username' => $username,
        'password' => PASSWORD,
        'firstname' => $first,
        'lastname' => $last,
        'email' => strtolower($first) . substr($username, -4) . '@example.com',
        'emailstop' => 1,
    ]);
    if ($admin) {
        set_config('siteadmins', get_admin()->id . ",$user->id");
    }
    return ['id' => (int) $user->id, 'username' => $username, 'password' => PASSWORD];
}

/** @param array<string, int[]> $roles User ids by role. The same for $groups. */
function course(string $name, array $roles, array $groups = []): array {
    $course = generator()->create_course([
        'fullname' => $name,
        'shortname' => 'GEO-' . bin2hex(random_bytes(3)),
        'numsections' => 0,
        'newsitems' => 0,
    ]);
    foreach ($roles as $role => $userids) {
        foreach ($userids as $userid) {
            generator()->enrol_user($userid, $course->id, $role);
        }
    }
    $made = [];
    foreach ($groups as $group => $userids) {
        $made[$group] = generator()->create_group(['courseid' => $course->id, 'name' => $group])->id;
        foreach ($userids as $userid) {
            groups_add_member($made[$group], $userid);
        }
    }
    return ['id' => (int) $course->id, 'groups' => $made];
}

function activity(string $module, array $options): int {
    return generator()->create_module($module, $options)->cmid;
}

/** @param ?array $retold The overrides, or null to leave Retold off */
function assignment(array $options, ?array $retold, array $attachments = [], array $sources = []): int {
    $form = $retold === null ? [] : ['retold_enabled' => 1, 'retold_source_files' => draft($sources)];
    foreach ($retold ?? [] as $name => $value) {
        $form["retold_$name"] = $value;
    }
    return activity('assign', $options + $form + [
        'name' => 'Essay',
        'intro' => ' ',
        'introattachments' => draft($attachments),
        'submissiondrafts' => 0,
        'assignsubmission_onlinetext_enabled' => 1,
        'assignsubmission_file_enabled' => 1,
        'assignsubmission_file_maxfiles' => 20,
        'assignsubmission_file_maxsizebytes' => 0,
    ]);
}

function override(int $cmid, array $overrides, bool $enabled = true): void {
    collection::save($cmid, $enabled, $overrides + (collection::find($cmid)?->overrides() ?? []));
}

function hand_in(int $cmid, int $userid, string $text = '', array $files = [], ?int $by = null): void {
    act_as($by ?? $userid);
    $notices = [];
    $data = [
        'userid' => $userid,
        'files_filemanager' => draft($files),
        'onlinetext_editor' => ['text' => $text, 'format' => FORMAT_HTML, 'itemid' => draft([])],
    ];
    assign($cmid)->save_submission((object) $data, $notices) || throw new \coding_exception(implode(' ', $notices));
}

function submit_draft(int $cmid, int $userid): void {
    act_as($userid);
    assign($cmid)->submit_for_grading(new \stdClass(), []) || throw new \coding_exception('Not submitted');
}

function remove(int $cmid, int $userid): void {
    act_as($userid);
    assign($cmid)->remove_submission($userid) || throw new \coding_exception('Not removed');
}

function grade(int $cmid, int $userid, bool $reopen = false): void {
    $data = ['grade' => 50, 'attemptnumber' => -1, 'addattempt' => $reopen, 'sendstudentnotifications' => false];
    assign($cmid)->save_grade($userid, (object) $data);
}

function copy_attempt(int $cmid, int $userid): void {
    act_as($userid);
    $notices = [];
    assign($cmid)->copy_previous_attempt($notices) || throw new \coding_exception(implode(' ', $notices));
}

/** Runs one of the plugin's tasks once, this many seconds from now, and gives its log. */
function task(string $name = 'sync', int $later = 0): string {
    global $CFG;
    require_once("$CFG->libdir/testing/classes/frozen_clock.php");
    \core\di::set(\core\clock::class, new \frozen_clock(time() + $later));
    [$CFG->mtrace_wrapper, $GLOBALS['retoldlog']] = [__NAMESPACE__ . '\trace', ''];
    \core\task\manager::get_scheduled_task("\\plagiarism_retold\\task\\$name")->execute();
    return $GLOBALS['retoldlog'];
}

/** The ids of the collections that the service has. */
function collections(): array {
    return array_map(fn($collection) => $collection->id(), collection::where('sent IS NOT NULL AND refusal IS NULL'));
}

function documents(int $cmid): array {
    global $DB;
    $documents = array_values($DB->get_records(documents::TABLE, ['cmid' => $cmid], 'id'));
    foreach ($documents as $document) {
        [$document->remote, $document->author] = [ids::of($document->token), ids::author($document->userid)];
        [$document->id, $document->userid] = [(int) $document->id, (int) $document->userid];
        $document->score = $document->score === null ? null : (float) $document->score;
    }
    return $documents;
}

function status(): array {
    global $CFG;
    require_once("$CFG->dirroot/plagiarism/retold/lib.php");
    $results = [];
    foreach (plagiarism_retold_status_checks() as $check) {
        $result = $check->get_result();
        $results[$check->get_id()] = [$result->get_status(), $result->get_summary() . $result->get_details()];
    }
    return $results;
}

function links(array $asked): array {
    global $CFG;
    require_once("$CFG->libdir/plagiarismlib.php");
    return array_map(plagiarism_get_links(...), $asked);
}

function lose_file(int $cmid, string $name): void {
    global $DB;
    $where = ['contextid' => \context_module::instance($cmid)->id, 'filename' => $name];
    $file = get_file_storage()->get_file_by_id($DB->get_field('files', 'id', $where, MUST_EXIST));
    unlink(get_file_storage()->get_file_system()->get_local_path_from_storedfile($file));
}

function duplicate(int $cmid): int {
    [$course, $cm] = get_course_and_cm_from_cmid($cmid);
    return duplicate_module($course, $cm)->id;
}

/** Backs a course up with its users' work, restores it as a new course, and gives the new assignment. */
function restore_course(int $courseid): int {
    global $CFG, $USER;
    require_once("$CFG->dirroot/backup/util/includes/backup_includes.php");
    require_once("$CFG->dirroot/backup/util/includes/restore_includes.php");
    $backup = new \backup_controller('course', $courseid, 'moodle2', false, \backup::MODE_GENERAL, $USER->id);
    $backup->execute_plan();
    $folder = 'retold' . bin2hex(random_bytes(4));
    $packer = get_file_packer('application/vnd.moodle.backup');
    $backup->get_results()['backup_destination']->extract_to_pathname($packer, make_backup_temp_directory($folder));
    $new = \restore_dbops::create_new_course('Restored', $folder, get_course($courseid)->category);
    $restore = new \restore_controller($folder, $new, false, \backup::MODE_GENERAL, $USER->id, \backup::TARGET_NEW_COURSE);
    $restore->execute_precheck();
    $restore->execute_plan();
    return current(get_fast_modinfo($new)->get_instances_of('assign'))->id;
}

function reset_course(int $courseid): void {
    reset_course_userdata((object) ['id' => $courseid, 'reset_assign_submissions' => 1]);
}

function delete(string $what, int $id): void {
    match ($what) {
        'activity' => course_delete_module($id),
        'course' => delete_course($id, false),
        'user' => delete_user(\core_user::get_user($id)),
    };
}

/** A data request on these assignments. An export gives its files. */
function privacy(string $request, int $userid, array $cmids): array {
    $provider = \plagiarism_retold\privacy\provider::class;
    $contexts = array_map(\context_module::instance(...), $cmids);
    $found = array_intersect(array_column($contexts, 'id'), $provider::get_contexts_for_userid($userid)->get_contextids());
    $list = new \core_privacy\local\request\approved_contextlist(\core_user::get_user($userid), 'plagiarism_retold', $found);
    $users = new \core_privacy\local\request\userlist($contexts[0], 'plagiarism_retold');
    $provider::get_users_in_context($users);
    $result = ['users' => $users->get_userids(), 'error' => null, 'files' => []];
    $result['compliant'] = (new \core_privacy\manager())->component_is_compliant('plagiarism_retold');
    foreach ($provider::get_metadata(new \core_privacy\local\metadata\collection('plagiarism_retold'))->get_collection() as $item) {
        array_map(fn($key) => get_string($key, 'plagiarism_retold'), [$item->get_summary(), ...$item->get_privacy_fields()]);
    }
    try {
        match ($request) {
            'export' => $provider::export_user_data($list),
            'erase' => $provider::delete_data_for_user($list),
            'erase listed' => $provider::delete_data_for_users(
                new \core_privacy\local\request\approved_userlist($contexts[0], 'plagiarism_retold', [$userid]),
            ),
            'expire' => $provider::delete_data_for_all_users_in_context($contexts[0]),
        };
    } catch (\moodle_exception $error) {
        $result['error'] = $error->errorcode;
    }
    if ($request === 'export') {
        $zip = new \ZipArchive();
        $zip->open(\core_privacy\local\request\writer::with_context(\context_system::instance())->finalise_content());
        for ($index = 0; $index < $zip->numFiles; $index++) {
            if (preg_match('~/Retold/(\w+)\.json$~', $zip->getNameIndex($index), $name)) {
                $result['files'][$name[1]][] = json_decode($zip->getFromIndex($index));
            }
        }
    }
    return $result;
}

function uninstall_hook(): ?string {
    global $CFG;
    require_once("$CFG->dirroot/plagiarism/retold/db/uninstall.php");
    try {
        return xmldb_plagiarism_retold_uninstall();
    } catch (\moodle_exception $error) {
        return $error->errorcode;
    }
}

/** Fills an assignment with a student for each text. It writes the rows itself, as the generators take minutes. */
function crowd(int $cmid, array $texts): void {
    global $CFG, $DB;
    $assign = assign($cmid);
    $enrol = $DB->get_field('enrol', 'id', ['courseid' => $assign->get_course()->id, 'enrol' => 'manual']);
    $role = ['roleid' => $DB->get_field('role', 'id', ['shortname' => 'student']), 'contextid' => $assign->get_course_context()->id];
    foreach ($texts as $number => $text) {
        $name = 'retold' . bin2hex(random_bytes(6));
        $user = ['username' => $name, 'email' => "$name@example.com", 'firstname' => 'Student', 'lastname' => $number];
        $own = ['userid' => $DB->insert_record('user', $user + ['confirmed' => 1, 'mnethostid' => $CFG->mnet_localhost_id])];
        $DB->insert_record('user_enrolments', $own + ['enrolid' => $enrol]);
        $DB->insert_record('role_assignments', $own + $role);
        $work = ['assignment' => $assign->get_instance()->id];
        $state = ['status' => 'submitted', 'latest' => 1, 'timecreated' => time(), 'timemodified' => time()];
        $work['submission'] = $DB->insert_record('assign_submission', $own + $work + $state);
        $DB->insert_record('assignsubmission_onlinetext', $work + ['onlinetext' => $text, 'onlineformat' => FORMAT_HTML]);
        $DB->insert_record('assignsubmission_file', $work + ['numfiles' => 1]);
        $place = ['contextid' => $assign->get_context()->id, 'component' => 'assignsubmission_file', 'filepath' => '/'];
        $place += ['filearea' => 'submission_files', 'itemid' => $work['submission'], 'filename' => 'cover.txt'];
        get_file_storage()->create_file_from_string($place + $own, "Cover sheet $number");
    }
    \plagiarism_retold\local\intake::catch_up(collection::find($cmid));
}

/** Draws this many rows of the grading table, and counts the database reads and the badges. */
function grading_table(int $cmid, int $userid, int $rows, bool $plugin): array {
    global $CFG, $DB, $PAGE;
    require_once("$CFG->dirroot/mod/assign/gradingtable.php");
    act_as($userid);
    $CFG->enableplagiarism = $plugin;
    $assign = assign($cmid);
    $PAGE->set_cm($assign->get_course_module());
    $PAGE->set_url('/mod/assign/view.php', ['id' => $cmid]);
    $before = $DB->perf_get_reads();
    $html = $assign->get_renderer()->render(new \assign_grading_table($assign, $rows, '', 0, false));
    return ['reads' => $DB->perf_get_reads() - $before, 'badges' => substr_count($html, 'plagiarism-retold-badge')];
}

$results = [];
foreach (json_decode(stream_get_contents(STDIN), true) as [$action, $arguments]) {
    act_as(get_admin()->id);
    $results[] = (__NAMESPACE__ . "\\$action")(...$arguments);
}
echo json_encode($results, JSON_THROW_ON_ERROR);
