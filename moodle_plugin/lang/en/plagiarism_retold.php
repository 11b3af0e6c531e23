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
 * English strings.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

defined('MOODLE_INTERNAL') || die();

$string['about:checking'] = 'This document is being checked. Load the page again in a few minutes.';
$string['about:erased'] = 'Retold no longer keeps this document, so it has no report.';
$string['about:failed'] = 'This document could not be checked, so it has no score.';
$string['about:waiting'] = 'This document has not been sent for checking yet. That normally takes a minute or two.';
$string['action:copy'] = 'This site is a copy: forget the reports';
$string['action:earlier'] = 'Check work handed in earlier';
$string['action:failures'] = 'Retry all failures';
$string['action:moved'] = 'This site has moved: carry on';
$string['action:test'] = 'Test the connection';
$string['alert:body'] = 'Documents in {$a->assignment} that have newly reached the level High: {$a->count}. A match is evidence to read, not a verdict.';
$string['alert:subject'] = 'Retold: work to look at in {$a->assignment}';
$string['badge'] = '{$a->label}: {$a->result}';
$string['catchingup'] = 'Work that was handed in earlier will be checked, starting in a minute or two. Drafts are left out.';
$string['check:connected'] = 'Connected to Retold {$a->version} as the tenant {$a->tenant}.';
$string['check:counts'] = 'Waiting to be sent: {$a->waiting}. Being checked: {$a->checking}. Waiting to be erased: {$a->erasing}.';
$string['check:failed'] = 'Documents that failed in the last week: {$a->failed}. Assignments whose settings the service refuses: {$a->refused}.';
$string['check:failures'] = 'Retold failures';
$string['check:full'] = 'The service answers, but takes no documents, because its disk is nearly full.';
$string['check:late'] = 'The oldest has waited for {$a}. See whether cron and the service are running.';
$string['check:noworker'] = 'The service answers, but no worker is running. If it has just started, it is still loading its model.';
$string['check:off'] = 'Retold is switched off.';
$string['check:queue'] = 'Retold queue';
$string['check:service'] = 'Retold service';
$string['choice:always'] = 'As soon as it is ready';
$string['choice:archive'] = 'This assignment and the archive';
$string['choice:balanced'] = 'Balanced';
$string['choice:cautious'] = 'Cautious';
$string['choice:closed'] = 'After their last deadline';
$string['choice:collection'] = 'This assignment only';
$string['choice:dlpdm'] = 'DLPDM';
$string['choice:ensemble'] = 'Ensemble';
$string['choice:graded'] = 'Once their work has been graded';
$string['choice:keen'] = 'Keen';
$string['choice:never'] = 'Never';
$string['choice:passages'] = 'Passages (recommended)';
$string['column:handedin'] = 'Handed in';
$string['column:owner'] = 'Handed in by';
$string['column:part'] = 'Document';
$string['column:reason'] = 'Problem';
$string['column:role'] = 'Role';
$string['column:score'] = 'Score';
$string['column:state'] = 'State';
$string['connection'] = 'Connection';
$string['defaults'] = 'Defaults for assignments';
$string['defaults:about'] = 'An assignment follows these, also when they change later, except where its teacher chose something else. A locked setting holds in every assignment. Scores follow without new uploads.';
$string['disclosure:always'] = 'You can see your report as soon as it is ready.';
$string['disclosure:archive'] = 'Your work will also be kept in an archive, so that later work can be compared with it.';
$string['disclosure:closed'] = 'You can see your report after your last deadline.';
$string['disclosure:graded'] = 'You can see your report once your work has been graded.';
$string['disclosure:kept'] = 'Retold erases it after {$a} days.';
$string['disclosure:never'] = 'Only staff see the report.';
$string['disclosure:text'] = 'What you hand in will be checked by Retold for passages that are copied, reworded or translated from other students\' work or from sources. Your teacher reads any match before drawing a conclusion.';
$string['documents'] = 'All documents';
$string['download:csv'] = 'Download CSV';
$string['download:pdf'] = 'Download PDF';
$string['error:above'] = 'Enter a number above {$a->from}, up to {$a->to}.';
$string['error:address'] = 'Enter an address that starts with http:// or https://, such as https://retold.example.edu.';
$string['error:boolean'] = 'Choose Yes or No.';
$string['error:choice'] = 'Choose one from the list.';
$string['error:dismiss'] = 'The dismissals were not saved. {$a}';
$string['error:integer'] = 'Enter a whole number from {$a->from} to {$a->to}.';
$string['error:key'] = 'Enter the key for this address, with no spaces in it.';
$string['error:keyagain'] = 'Nothing was saved. Enter the key again.';
$string['error:notyours'] = 'There is no such report, or you may not see it.';
$string['error:number'] = 'Enter a number from {$a->from} to {$a->to}.';
$string['error:off'] = 'Retold is not switched on in this assignment.';
$string['error:order'] = 'The level Review cannot start above the level High.';
$string['error:render'] = 'Retold cannot show this page now. Try again in a few minutes. {$a}';
$string['error:subsystem'] = 'Enable plagiarism plugins first.';
$string['error:text'] = 'Enter language codes joined by +, such as eng or eng+deu.';
$string['error:uninstall'] = 'Retold was not uninstalled, because the service could not erase this site\'s documents. Try again when it is running. To uninstall and leave them there, switch Retold off and empty its address first.';
$string['files:source'] = 'Sources';
$string['files:source_help'] = 'Texts that students might draw on, such as set readings or a model answer. Work is compared with them. Students cannot see these files.';
$string['files:template'] = 'Templates';
$string['files:template_help'] = 'Text that everyone was given, such as a cover sheet or a form to fill in. It never counts towards a score. The assignment\'s description, activity instructions and additional files are templates already.';
$string['hasmoved'] = 'This site\'s address or database is not the one that Retold was connected from, so Retold has stopped. If the site has moved and the old one no longer runs, carry on. If this is a copy, such as a test site, let it forget the reports and the key, and give it the key of another tenant. The original\'s reports are not touched.';
$string['keykept'] = 'A key is stored. Leave this empty to keep it.';
$string['label:activity'] = 'The activity instructions';
$string['label:attempt'] = '{$a->part} (attempt {$a->attempt})';
$string['label:classmate'] = 'Another student\'s work in this assignment';
$string['label:document'] = '{$a->owner}, {$a->part}';
$string['label:elsewhere'] = 'A document from another assignment';
$string['label:from'] = '{$a->label} ({$a->assignment}, {$a->course})';
$string['label:group'] = 'Default group';
$string['label:intro'] = 'The assignment\'s description';
$string['label:numbered'] = 'file {$a}';
$string['label:shared'] = 'A document from another institution';
$string['label:text'] = 'online text';
$string['level:high'] = 'High';
$string['level:low'] = 'Low';
$string['level:review'] = 'Review';
$string['locked'] = 'Locked';
$string['lockedat'] = '{$a} (locked by the administrator)';
$string['materials'] = 'Sources and templates';
$string['messageprovider:high'] = 'Work reached Retold\'s level High';
$string['noscore'] = 'No score';
$string['nothingyet'] = 'No work has been checked here yet.';
$string['overview'] = 'Class overview';
$string['pluginname'] = 'Retold';
$string['privacy:documents'] = 'The files and online texts that are checked, each with its state and score.';
$string['privacy:field:content'] = 'The file or online text, without its name';
$string['privacy:field:filename'] = 'The name of the file';
$string['privacy:field:handedin'] = 'When it was handed in';
$string['privacy:field:labels'] = 'Names of people and files, which are sent to show a report and are not stored';
$string['privacy:field:part'] = 'Whether the person is an author or dismissed matches';
$string['privacy:field:score'] = 'The share of its words that match other documents';
$string['privacy:field:state'] = 'How far its check has come';
$string['privacy:field:userid'] = 'The person\'s id';
$string['privacy:incomplete'] = 'What the Retold service holds is missing from this export. Repeat the request when the service is running. The cause: {$a}';
$string['privacy:messages'] = 'Staff are notified when work reaches the level High.';
$string['privacy:people'] = 'Who wrote each document, and who dismissed matches in it.';
$string['privacy:service'] = 'Work is sent to the institution\'s Retold service, which compares it with other work and keeps it.';
$string['reason:bad_answer'] = 'Something other than the Retold service answered, such as a proxy\'s error page.';
$string['reason:bad_key'] = 'The service does not accept the key.';
$string['reason:file_missing'] = 'The file is missing from Moodle\'s file store.';
$string['reason:moodle'] = 'Moodle could not prepare this document: {$a}';
$string['reason:moved'] = 'Retold has stopped, because this site has moved or is a copy. The administrator must say which, in Retold\'s settings.';
$string['reason:no_address'] = 'The service\'s address has not been entered.';
$string['reason:over_limit'] = 'The file is larger than the {$a} that Retold takes.';
$string['reason:unreachable'] = 'The Retold service cannot be reached.';
$string['refused'] = 'Nothing in this assignment is checked, because the service refuses its settings: {$a}';
$string['report'] = 'Retold report: {$a}';
$string['result'] = '{$a->score}% {$a->level}';
$string['retold'] = 'Retold';
$string['retold:check'] = 'Check earlier work with Retold, and retry failures';
$string['retold:configure'] = 'Change Retold\'s settings in an assignment';
$string['retold:dismiss'] = 'Dismiss matches in Retold reports';
$string['retold:viewreports'] = 'View students\' Retold reports';
$string['retry'] = 'Try again';
$string['role:source'] = 'Source';
$string['role:template'] = 'Template';
$string['section'] = 'Retold: copied and reworded text';
$string['setting:compare_with'] = 'Compare with';
$string['setting:compare_with_help'] = 'Work is always compared with the rest of its assignment and the teacher\'s sources. The archive adds the other assignments that joined it, in any course.';
$string['setting:count_bibliography'] = 'Count the bibliography';
$string['setting:count_bibliography_help'] = 'Whether matches in the list of references count towards the score.';
$string['setting:count_quotations'] = 'Count quotations';
$string['setting:count_quotations_help'] = 'Whether matches inside quotations count towards the score.';
$string['setting:count_self_reuse'] = 'Count self-reuse';
$string['setting:count_self_reuse_help'] = 'Whether matches with the student\'s own work in other assignments count. Attempts in one assignment never match each other.';
$string['setting:document_threshold'] = 'DLPDM document threshold';
$string['setting:document_threshold_help'] = 'For the method DLPDM only: how alike two documents must be for their sentences to be compared, from 0 to 1. Lower compares more pairs.';
$string['setting:high_from'] = 'Level High from (%)';
$string['setting:high_from_help'] = 'From this score the level is High, and staff get a notification. Above 0, up to 100, and not below the start of Review.';
$string['setting:join_archive'] = 'Join the archive';
$string['setting:join_archive_help'] = 'Whether work in other assignments may be compared with this assignment\'s.';
$string['setting:keep_days'] = 'Keep documents for (days)';
$string['setting:keep_days_help'] = 'Retold erases a document and its report this many days after it was handed in, from 1 to 36500. This also applies to work that is there already. Empty keeps it until it is deleted in Moodle.';
$string['setting:method'] = 'Method';
$string['setting:method_help'] = 'Passages finds stretches of text that follow one source. DLPDM is a published method that judges single sentences, and also flags honest text on the same topic. Ensemble, where the service has one, lets a trained classifier judge what Passages finds.';
$string['setting:review_from'] = 'Level Review from (%)';
$string['setting:review_from_help'] = 'The score is the share of a document\'s words that are in counted matches. From this score its level is Review, and below it Low. Above 0, up to 100.';
$string['setting:scan_languages'] = 'Languages of scans';
$string['setting:scan_languages_help'] = 'The languages in which scans and photos are read, as Tesseract\'s codes joined by +, such as eng+deu. Each must be installed on the service\'s machine.';
$string['setting:sensitivity'] = 'Sensitivity';
$string['setting:sensitivity_help'] = 'How much evidence a reworded passage needs. Keen finds more rewording, and flags more honest text. Cautious does the opposite.';
$string['setting:sentence_threshold'] = 'DLPDM sentence threshold';
$string['setting:sentence_threshold_help'] = 'For the method DLPDM only: how alike two sentences must be to count as a paraphrase, from 0.55 to 1. Lower flags more.';
$string['setting:shortest_match'] = 'Shortest match (words)';
$string['setting:shortest_match_help'] = 'Shorter matches are shown but do not count. From 8 to 500.';
$string['setting:student_reports'] = 'Students see their own report';
$string['setting:student_reports_help'] = 'Students see their own text and its score, never a source or another person\'s words. If they see it while they can still hand in, they can reword until the score drops. The last deadline is the latest of the due date, the cut-off date and an extension; with none of these, it never comes.';
$string['site:address'] = 'Address of the service';
$string['site:address_help'] = 'As Moodle\'s server reaches it. Browsers never call it. Use https unless it is on the same machine.';
$string['site:disclosure'] = 'Disclosure';
$string['site:disclosure_help'] = 'What students read before they hand in. Leave it empty for the standard text. Sentences on the archive and on who sees the report are added from the assignment\'s settings.';
$string['site:enabled'] = 'Enable Retold';
$string['site:enabled_help'] = 'Teachers can then switch it on in their assignments.';
$string['site:innew'] = 'Switch on in new assignments';
$string['site:innew_help'] = 'The teacher can still switch it off.';
$string['site:key'] = 'Key';
$string['site:key_help'] = 'From the command "retold keys add". It is stored encrypted and never shown again.';
$string['state:checking'] = 'Being checked';
$string['state:done'] = 'Checked';
$string['state:erased'] = 'No longer kept';
$string['state:failed'] = 'Failed';
$string['state:waiting'] = 'Waiting';
$string['task:audit'] = 'Compare Retold\'s documents with Moodle\'s';
$string['task:sync'] = 'Send work to Retold and fetch the scores';
$string['unchecked'] = 'Not checked';
$string['unsent'] = 'Documents that have not been sent for checking yet: {$a}. They will be, with nothing for you to do.';
$string['use'] = 'Check work with Retold';
$string['use_help'] = 'Each file and online text is checked when it is handed in. For work that is there already, open Retold in the assignment\'s menu and choose "Check work handed in earlier".';
