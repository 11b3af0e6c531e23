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

namespace plagiarism_retold\output;

use html_writer;
use plagiarism_retold\local\content;
use plagiarism_retold\local\labels;
use plagiarism_retold\local\urls;
use plagiarism_retold\local\viewer;
use plagiarism_retold\local\wording;

/**
 * The badges of one assignment. Moodle asks once for each row of the grading table, so all is read at the first.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class badges {
    /** @var array<string, self|false> Those made in this request, by assignment and user. */
    private static array $made = [];

    /** @var array<string, \stdClass[]>|null The viewer's documents by fingerprint, once read. */
    private ?array $index = null;
    /** @var labels|null Their labels, once a badge has needed one. */
    private ?labels $labels = null;

    /**
     * Made by of().
     */
    private function __construct(
        /** @var viewer Who is looking. */
        public readonly viewer $viewer,
    ) {
    }

    /**
     * The badges that the current user sees in a course module, if it is an assignment with Retold on.
     */
    public static function of(int $cmid): ?self {
        global $USER;
        $key = "$cmid $USER->id";
        self::$made[$key] ??= ($viewer = viewer::current($cmid)) ? new self($viewer) : false;
        return self::$made[$key] ?: null;
    }

    /**
     * A document's badge, which links to its report. The label tells apart badges that stand together.
     */
    public static function html(\stdClass $document, ?string $label = null): string {
        $look = $document->scorelevel ?? $document->state;
        return self::link(urls::on($document, 'report'), wording::result($document), $look, $label);
    }

    /**
     * The badge for what Moodle passes to get_links().
     */
    public function for_link(array $link): string {
        $file = $link['file'] ?? null;
        if ($file ? $file->get_component() !== 'assignsubmission_file' : !content::has_words($link['content'] ?? '')) {
            return '';
        }
        $found = [];
        foreach ($this->with_fingerprint(content::fingerprint($file ?? $link['content'])) as $document) {
            // A file's user is whoever uploaded it. A text comes with no submission, so the latest attempt stands for it.
            if ($file ? $document->submissionid == $file->get_itemid() : $document->userid == $link['userid']) {
                $found[$document->groupid] = $document;
            }
        }
        if (!$found) {
            $text = get_string('unchecked', 'plagiarism_retold');
            return $this->viewer->is_staff() ? self::link(urls::overview($this->viewer->cm->id), $text, 'unchecked') : '';
        }
        // Moodle does not say whose a group's text is. If several groups handed in the very same, each gets its badge.
        $html = '';
        foreach ($found as $document) {
            $html .= self::html($document, count($found) > 1 ? $this->labels()->owners[$document->id] : null);
        }
        return $html;
    }

    /**
     * The badges of each submission that has too many files for the grading table to list.
     */
    public function long_lists(): array {
        global $DB;
        if (!defined('ASSIGNSUBMISSION_FILE_MAXSUMMARYFILES')) {
            return [];
        }
        $params = [$this->viewer->cm->instance, ASSIGNSUBMISSION_FILE_MAXSUMMARYFILES];
        $long = $DB->get_records_select(
            'assignsubmission_file',
            'assignment = ? AND numfiles > ?',
            $params,
            '',
            'DISTINCT submission',
        );
        $lists = [];
        foreach ($long ? $this->viewer->documents() : [] as $document) {
            if ($document->kind === 'file' && isset($long[$document->submissionid])) {
                $lists[$document->submissionid]['submission'] = $document->submissionid;
                $lists[$document->submissionid]['badges'][] = self::html($document, $this->labels()->parts[$document->id]);
            }
        }
        return array_values($lists);
    }

    /**
     * The viewer's documents that have this fingerprint.
     *
     * @return \stdClass[]
     */
    private function with_fingerprint(string $fingerprint): array {
        if ($this->index === null) {
            $this->index = [];
            foreach ($this->viewer->documents() as $document) {
                $this->index[$document->fingerprint][] = $document;
            }
        }
        return $this->index[$fingerprint] ?? [];
    }

    /**
     * The labels of the viewer's documents.
     */
    private function labels(): labels {
        return $this->labels ??= new labels($this->viewer);
    }

    /**
     * A link in the look of a level or a state.
     */
    private static function link(\moodle_url $url, string $result, string $look, ?string $label = null): string {
        $label ??= get_string('pluginname', 'plagiarism_retold');
        $text = get_string('badge', 'plagiarism_retold', ['label' => $label, 'result' => $result]);
        return html_writer::link($url, s($text), ['class' => "plagiarism-retold-badge plagiarism-retold-$look"]);
    }
}
