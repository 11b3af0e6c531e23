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

namespace plagiarism_retold;

use core\hook\output\before_footer_html_generation;
use core\hook\output\before_http_headers;
use plagiarism_retold\local\urls;
use plagiarism_retold\output\badges;

/**
 * Adds to an assignment's pages what the plagiarism API has no call for.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class hook_callbacks {
    /**
     * Puts the overview into the assignment's menu.
     */
    public static function link_overview(before_http_headers $hook): void {
        global $PAGE;
        if (self::badges()?->viewer->is_staff() && $menu = $PAGE->settingsnav->find('modulesettings', null)) {
            $name = get_string('pluginname', 'plagiarism_retold');
            $menu->add($name, urls::overview($PAGE->cm->id), \navigation_node::TYPE_SETTING, null, 'retold');
        }
    }

    /**
     * Adds badges to the rows of the grading table that have too many files for Moodle to list.
     */
    public static function badge_long_lists(before_footer_html_generation $hook): void {
        global $PAGE;
        if ($PAGE->pagetype === 'mod-assign-grading' && $lists = self::badges()?->long_lists()) {
            $hook->add_html($hook->renderer->render_from_template('plagiarism_retold/long_lists', ['lists' => $lists]));
        }
    }

    /**
     * The badges of the assignment that this page belongs to, if Retold is on in it.
     */
    private static function badges(): ?badges {
        global $PAGE;
        $ready = $PAGE->cm?->modname === 'assign' && get_config('plagiarism_retold', 'version');
        return $ready ? badges::of($PAGE->cm->id) : null;
    }
}
