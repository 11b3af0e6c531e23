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

use moodle_url;

/**
 * The addresses of the plugin's pages.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class urls {
    /**
     * An assignment's overview.
     */
    public static function overview(int $cmid, array $params = []): moodle_url {
        return new moodle_url('/plagiarism/retold/overview.php', ['id' => $cmid] + $params);
    }

    /**
     * One of the pages on a document: report, render, dismiss or check.
     */
    public static function on(\stdClass $document, string $page, array $params = []): moodle_url {
        return new moodle_url("/plagiarism/retold/$page.php", ['id' => $document->cmid, 'document' => $document->id] + $params);
    }

    /**
     * The site's settings.
     */
    public static function settings(array $params = []): moodle_url {
        return new moodle_url('/plagiarism/retold/settings.php', $params);
    }
}
