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

use plagiarism_retold\local\documents;
use plagiarism_retold\local\labels;
use plagiarism_retold\local\urls;
use plagiarism_retold\local\viewer;
use plagiarism_retold\local\wording;

/**
 * An assignment's documents as a table that sorts, the highest score first. It needs no call to the service.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class document_table {
    /** @var int More rows need less paging, and make a longer page. */
    private const ROWS = 100;

    /**
     * Prints the submissions' documents, and below them the sources and templates.
     *
     * @param string $state Only documents in this state, or with an empty string all
     */
    public static function print(viewer $viewer, \moodle_url $url, string $state): void {
        global $CFG, $OUTPUT;
        require_once($CFG->libdir . '/tablelib.php');
        $labels = new labels($viewer);
        $chosen = fn(\stdClass $document): bool => $state === '' || $document->state === $state;
        $documents = array_filter($viewer->documents_of_chosen_group(), $chosen);

        $table = new \flexible_table('plagiarism-retold-documents');
        $columns = ['owner', 'part', 'handedin', 'score', 'reason'];
        $table->define_baseurl($url);
        $table->define_columns($columns);
        $table->define_headers(array_map(fn(string $name): string => get_string("column:$name", 'plagiarism_retold'), $columns));
        $table->define_header_column('owner');
        $table->column_class('handedin', 'text-nowrap');
        $table->set_attribute('id', 'plagiarism-retold-documents');
        $table->sortable(true, 'score', SORT_DESC);
        $table->no_sorting('part');
        $table->no_sorting('reason');
        $table->pagesize(self::ROWS, count($documents));
        $table->setup();
        $sorted = self::sorted($documents, $labels, $table->get_sort_columns());
        foreach (array_slice($sorted, $table->get_page_start(), self::ROWS) as $document) {
            $table->add_data([
                s($labels->owners[$document->id]),
                s($labels->parts[$document->id]),
                userdate($document->handedin, get_string('strftimedatetime', 'langconfig')),
                badges::html($document),
                self::reason($viewer, $document),
            ]);
        }
        $table->finish_output();

        if ($materials = array_filter($viewer->materials(), $chosen)) {
            $list = new \html_table();
            $list->id = 'plagiarism-retold-materials';
            foreach (['part', 'role', 'state', 'reason'] as $name) {
                $list->head[] = get_string("column:$name", 'plagiarism_retold');
            }
            foreach ($materials as $document) {
                $list->data[] = [
                    s($labels->parts[$document->id]),
                    get_string("role:$document->role", 'plagiarism_retold'),
                    wording::result($document),
                    self::reason($viewer, $document),
                ];
            }
            echo $OUTPUT->heading(get_string('materials', 'plagiarism_retold'), 3, 'mt-4'), \html_writer::table($list);
        }
    }

    /**
     * Why a document failed or waits, and a button to try again.
     */
    public static function reason(viewer $viewer, \stdClass $document): string {
        global $OUTPUT;
        $retry = documents::can_retry($document) && $viewer->is_staff() && $viewer->has('plagiarism/retold:check');
        $button = $retry ? $OUTPUT->single_button(urls::on($document, 'check'), get_string('retry', 'plagiarism_retold')) : '';
        return s(wording::reason($document)) . " $button";
    }

    /**
     * The documents in the order of the first sort column. Under blind marking that of the numbers, not of the names.
     *
     * @return \stdClass[]
     */
    private static function sorted(array $documents, labels $labels, array $columns): array {
        $keys = array_map(fn(\stdClass $document): string|float => match (array_key_first($columns)) {
            'owner' => $labels->owners[$document->id],
            'handedin' => (float) $document->handedin,
            default => (float) ($document->score ?? -1),
        }, $documents);
        array_key_first($columns) === 'owner' ? \core_collator::asort($keys, \core_collator::SORT_NATURAL) : asort($keys);
        $sorted = array_replace($keys, $documents);
        return reset($columns) === SORT_ASC ? $sorted : array_reverse($sorted);
    }
}
