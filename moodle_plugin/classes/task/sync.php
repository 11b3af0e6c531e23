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

namespace plagiarism_retold\task;

use plagiarism_retold\local\alerts;
use plagiarism_retold\local\collection;
use plagiarism_retold\local\connection;
use plagiarism_retold\local\documents;
use plagiarism_retold\local\erasures;
use plagiarism_retold\local\feed;
use plagiarism_retold\local\intake;
use plagiarism_retold\local\sender;
use plagiarism_retold\local\shift;
use plagiarism_retold\local\wording;
use Retold\Client\ServiceError;

/**
 * Erases, sends and polls. Only this task adds or erases documents in the service, so those calls keep their order.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class sync extends \core\task\scheduled_task {
    #[\Override]
    public function get_name(): string {
        return get_string('task:sync', 'plagiarism_retold');
    }

    #[\Override]
    public function execute(): void {
        global $DB;
        $on = connection::is_on();
        if (!$on && !erasures::count() && !$DB->record_exists_select(documents::TABLE, sender::queued())) {
            return;
        }
        collection::erase_orphans();
        foreach ($on ? collection::where('catchup = 1 AND enabled = 1') : [] as $collection) {
            try {
                intake::catch_up($collection);
                $collection->update(['catchup' => 0]);
            } catch (\moodle_exception $error) {
                // One broken assignment must not stop the others. It is tried again at the next run.
                mtrace(wording::error('moodle', $error->getMessage()));
            }
        }
        try {
            $client = connection::client();
            // An outage ends the run here, and so counts against no document.
            $sender = new sender($client, connection::probe()['limits']['bytes']);
            erasures::send($client, new shift());
            $sender->send_settings(new shift());
            $sender->send_documents(new shift());
            if ($on) {
                feed::read($client);
                alerts::send($client, new shift());
            }
        } catch (ServiceError $error) {
            // If it were thrown, Moodle would put the task off for longer and longer, up to a day.
            mtrace(wording::error($error->reason, $error->getMessage()));
        }
    }
}
