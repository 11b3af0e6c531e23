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
 * Backs up an assignment's settings, sources and templates. Reports belong to the original, and stay out.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class backup_plagiarism_retold_plugin extends backup_plagiarism_plugin {
    /**
     * The part of module.xml.
     */
    protected function define_module_plugin_structure(): backup_plugin_element {
        $collection = new backup_nested_element('retold_collection', ['id'], ['enabled', 'overrides']);
        $collection->set_source_table('plagiarism_retold_collection', ['cmid' => backup::VAR_MODID]);
        foreach (\plagiarism_retold\local\content::AREAS as $area) {
            $collection->annotate_files('plagiarism_retold', $area, null);
        }
        $wrapper = new backup_nested_element($this->get_recommended_name());
        $plugin = $this->get_plugin_element();
        $plugin->add_child($wrapper);
        $wrapper->add_child($collection);
        return $plugin;
    }
}
