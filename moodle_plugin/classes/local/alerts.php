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

namespace plagiarism_retold\local;

use Retold\Client\Client;
use Retold\Client\ServiceError;

/**
 * Tells staff when work reaches the level high: once for a document, and at most once a day for an assignment.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class alerts {
    /** @var string The documents that nobody has been told of. */
    private const UNTOLD = "scorelevel = 'high' AND alerted = 0";

    /**
     * Sends those that are due.
     */
    public static function send(Client $client, shift $shift): void {
        $news = 'SELECT d.cmid FROM {' . documents::TABLE . '} d WHERE ' . self::UNTOLD;
        $due = "enabled = 1 AND timealerted <= ? AND cmid IN ($news)";
        foreach (collection::where($due, [shift::now() - DAYSECS]) as $collection) {
            if ($shift->is_over()) {
                return;
            }
            try {
                // A first score can still fall, when a passage turns out to be common to the class.
                if ($client->collection($collection->id())['settled']) {
                    feed::read($client);
                    self::tell_staff($collection);
                }
            } catch (ServiceError $error) {
                $shift->failed($error);
            }
        }
    }

    /**
     * Tells each member of staff how many of the new ones they may see. The message names nobody.
     */
    private static function tell_staff(collection $collection): void {
        global $DB;
        $untold = $DB->get_records_select(documents::TABLE, self::UNTOLD . ' AND cmid = ?', [$collection->cmid], '', 'id');
        if (!$untold) {
            return;
        }
        $collection->update(['timealerted' => shift::now()]);
        foreach ($untold as $document) {
            $DB->set_field(documents::TABLE, 'alerted', 1, ['id' => $document->id]);
        }
        $context = \context_module::instance($collection->cmid);
        foreach (get_enrolled_users($context, 'plagiarism/retold:viewreports', onlyactive: true) as $user) {
            $viewer = new viewer($collection, $user);
            if ($viewer->is_staff() && $count = count(array_intersect_key($viewer->documents(), $untold))) {
                message_send(self::message($viewer, $count));
            }
        }
    }

    /**
     * The message, in its reader's language.
     */
    private static function message(viewer $viewer, int $count): \core\message\message {
        $facts = ['count' => $count, 'assignment' => $viewer->title()];
        $say = fn(string $key): string => get_string_manager()->get_string($key, 'plagiarism_retold', $facts, $viewer->user->lang);
        $url = urls::overview($viewer->collection->cmid);
        $message = new \core\message\message();
        $message->component = 'plagiarism_retold';
        $message->name = 'high';
        $message->notification = 1;
        $message->courseid = $viewer->cm->course;
        $message->userfrom = \core_user::get_noreply_user();
        $message->userto = $viewer->user;
        $message->subject = $message->smallmessage = $say('alert:subject');
        $message->fullmessage = $say('alert:body') . "\n\n" . $url->out(false);
        $message->fullmessageformat = FORMAT_PLAIN;
        $message->fullmessagehtml = \html_writer::tag('p', s($say('alert:body'))) . \html_writer::link($url, $say('overview'));
        $message->contexturl = $url->out(false);
        $message->contexturlname = $say('overview');
        return $message;
    }
}
