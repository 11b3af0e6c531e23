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

use Retold\Client\ServiceError;

/**
 * A file or a text in Moodle, which is sent as a document.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class content {
    /** @var string[] The plugin's file areas, each named for the role of its files. */
    public const AREAS = ['source', 'template'];

    /**
     * Made by the methods below.
     */
    private function __construct(
        /** @var string submission, source or template. */
        public readonly string $role,
        /** @var string file, text, intro or activity. */
        public readonly string $kind,
        /** @var string Changes with anything that changes how it is read. */
        public readonly string $fingerprint,
        /** @var string A name whose suffix gives its format. */
        public readonly string $name,
        /** @var \stored_file|string The file, or the text. */
        private readonly \stored_file|string $body,
    ) {
    }

    /**
     * The files and the online text of a submission.
     *
     * @return self[]
     */
    public static function of_submission(int $cmid, int $submissionid): array {
        global $DB;
        $contents = self::files('submission', $cmid, 'assignsubmission_file', 'submission_files', $submissionid);
        if ($text = $DB->get_record('assignsubmission_onlinetext', ['submission' => $submissionid])) {
            $contents[] = self::text('submission', 'text', (string) $text->onlinetext, (int) $text->onlineformat);
        }
        return array_filter($contents);
    }

    /**
     * The sources and templates of an assignment.
     *
     * @return self[]
     */
    public static function of_assignment(int $cmid): array {
        global $DB;
        $sql = 'SELECT a.* FROM {assign} a JOIN {course_modules} cm ON cm.instance = a.id WHERE cm.id = ?';
        $assignment = $DB->get_record_sql($sql, [$cmid], MUST_EXIST);
        return array_filter([
            self::text('template', 'intro', (string) $assignment->intro, (int) $assignment->introformat),
            self::text('template', 'activity', (string) $assignment->activity, (int) $assignment->activityformat),
            ...self::files('template', $cmid, 'mod_assign', 'introattachment'),
            ...self::files('template', $cmid, 'plagiarism_retold', 'template'),
            ...self::files('source', $cmid, 'plagiarism_retold', 'source'),
        ]);
    }

    /**
     * What a document was made from, if that is still there.
     */
    public static function behind(\stdClass $document): ?self {
        $contents = $document->submissionid
            ? self::of_submission($document->cmid, $document->submissionid)
            : self::of_assignment($document->cmid);
        foreach ($contents as $content) {
            if ($content->role === $document->role && $content->fingerprint === $document->fingerprint) {
                return $content;
            }
        }
        return null;
    }

    /**
     * The fingerprint of a file or a text. A file that is renamed keeps it, and so its dismissals.
     */
    public static function fingerprint(\stored_file|string $body): string {
        return is_string($body)
            ? sha1('text:' . trim($body))
            : sha1($body->get_contenthash() . strtolower(pathinfo($body->get_filename(), PATHINFO_EXTENSION)));
    }

    /**
     * Whether a text from an editor is more than empty paragraphs and pictures.
     */
    public static function has_words(string $text): bool {
        return preg_match('/[\pL\pN]/u', html_entity_decode(strip_tags($text))) === 1;
    }

    /**
     * Writes it to a local path.
     *
     * @throws ServiceError if it is too large to send, or missing from the file store
     */
    public function write_to(string $path, int $limit): void {
        if ((is_string($this->body) ? strlen($this->body) : $this->body->get_filesize()) > $limit) {
            throw new ServiceError('over_limit', display_size($limit), false);
        }
        if (is_string($this->body)) {
            file_put_contents($path, $this->body);
        } else if (!@$this->body->copy_content_to($path)) {
            throw new ServiceError(ServiceError::FILE_MISSING, '', false);
        }
    }

    /**
     * The files of an area.
     *
     * @return self[]
     */
    private static function files(string $role, int $cmid, string $component, string $area, int $itemid = 0): array {
        $context = \context_module::instance($cmid);
        return array_map(
            fn(\stored_file $file): self => new self($role, 'file', self::fingerprint($file), $file->get_filename(), $file),
            array_values(get_file_storage()->get_area_files($context->id, $component, $area, $itemid, 'filepath, filename', false)),
        );
    }

    /**
     * A text from an editor, unless it has no words.
     */
    private static function text(string $role, string $kind, string $text, int $format): ?self {
        if (!self::has_words($text)) {
            return null;
        }
        [$name, $body] = match ((string) $format) {
            FORMAT_PLAIN => ['text.txt', $text],
            FORMAT_MARKDOWN => ['text.md', $text],
            default => [
                'text.html',
                '<!DOCTYPE html><meta charset="utf-8">' . ($format == FORMAT_HTML ? $text : text_to_html($text, null, false)),
            ],
        };
        return new self($role, $kind, self::fingerprint($text), $name, $body);
    }
}
