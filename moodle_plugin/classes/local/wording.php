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

/**
 * States, scores and errors in words. All of it is plain text.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class wording {
    /**
     * A document's score and level, or else its state.
     */
    public static function result(\stdClass $document): string {
        if ($document->scorelevel === null) {
            $unscored = $document->state === documents::DONE && $document->submissionid;
            return get_string($unscored ? 'noscore' : "state:$document->state", 'plagiarism_retold');
        }
        // As the report rounds it: whole points, but a little is never shown as nothing.
        $points = (int) ($document->score * 100 + 0.5);
        return get_string('result', 'plagiarism_retold', [
            'score' => $points === 0 && $document->score > 0 ? '<1' : $points,
            'level' => get_string("level:$document->scorelevel", 'plagiarism_retold'),
        ]);
    }

    /**
     * Why a document has failed or still waits, or an empty string.
     */
    public static function reason(\stdClass $document): string {
        return $document->errorcode === null ? '' : self::error($document->errorcode, (string) $document->errormessage);
    }

    /**
     * An error, in the language file's words if it has any for the code, and otherwise in the service's.
     */
    public static function error(string $code, string $message): string {
        $known = preg_match('/^\w+$/D', $code) && get_string_manager()->string_exists("reason:$code", 'plagiarism_retold');
        return $known ? get_string("reason:$code", 'plagiarism_retold', $message) : $message;
    }

    /**
     * The name of an activity, a course or a group, in the reader's language and without markup.
     */
    public static function plain(string $name, \context $context): string {
        return html_entity_decode(format_string($name, true, ['context' => $context]), ENT_QUOTES | ENT_HTML5);
    }
}
