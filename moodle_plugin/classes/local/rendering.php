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
use Retold\Client\Page;
use Retold\Client\View;

/**
 * Fetches a report or an overview from the service, with the names that one viewer may see.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class rendering {
    /** @var Client The service. */
    private readonly Client $client;
    /** @var labels What the viewer may call things. */
    public readonly labels $labels;

    /**
     * Makes one for a viewer.
     */
    public function __construct(
        /** @var viewer Who is looking. */
        private readonly viewer $viewer,
    ) {
        $this->client = connection::client();
        $this->labels = new labels($viewer);
    }

    /**
     * The report on one of the viewer's documents.
     */
    public function report(\stdClass $document, string $format): Page {
        $id = ids::of($document->token);
        if (!$this->viewer->is_staff()) {
            $labels = [$id => $this->labels->whole[$document->id]];
            return $this->client->renderReport($id, new View($format, 'author', self::language(), $this->viewer->title(), $labels));
        }
        $mentioned = $this->client->mentioned($id);
        [$labels, $links] = $this->labels->for_service([$id, ...$mentioned['sources']]);
        $labels += $this->dismissers($document) + array_fill_keys($mentioned['dismissers'], get_string('deleteduser', 'bulkusers'));
        $dismissing = $format === 'html' && $this->viewer->has('plagiarism/retold:dismiss');
        $dismiss = $dismissing ? [urls::on($document, 'dismiss')->out(false), sesskey()] : [];
        return $this->client->renderReport($id, $this->staff_view($format, $labels, $links, ...$dismiss));
    }

    /**
     * The overview of the viewer's documents in the group that they chose.
     */
    public function overview(string $format): Page {
        $idsof = fn(array $documents): array => array_map(ids::of(...), array_column($documents, 'token'));
        $shown = $idsof($this->viewer->documents_of_chosen_group());
        $render = fn(string $format, array $ids): Page => $this->client->renderOverview(
            $this->viewer->collection->id(),
            $this->staff_view($format, ...$this->labels->for_service($ids)),
            $shown,
        );
        // Only the page itself tells which sources from outside the class it mentions.
        $known = $idsof($this->viewer->documents() + $this->viewer->materials());
        $page = $render('html', $known);
        $outside = array_diff(ids::found_in($page->body), $known);
        return $outside || $format !== 'html' ? $render($format, [...$known, ...$outside]) : $page;
    }

    /**
     * A view for staff.
     */
    private function staff_view(string $format, array $labels, array $links, ?string $url = null, ?string $token = null): View {
        return new View($format, 'staff', self::language(), $this->viewer->title(), $labels, $links, $url, $token);
    }

    /**
     * The names of the staff who dismissed matches in a document, by their id in the service.
     */
    private function dismissers(\stdClass $document): array {
        global $DB;
        $names = [];
        foreach ($DB->get_records_list('user', 'id', people::in($document->id, people::DISMISSER)) as $user) {
            $names[ids::dismisser($user->id, $document->cmid)] = fullname($user);
        }
        return $names;
    }

    /**
     * The viewer's language.
     */
    private static function language(): string {
        return get_html_lang_attribute_value(current_language());
    }
}
