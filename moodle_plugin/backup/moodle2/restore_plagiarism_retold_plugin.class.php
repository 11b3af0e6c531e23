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

use plagiarism_retold\local\collection;
use plagiarism_retold\local\content;
use plagiarism_retold\local\intake;

/**
 * Restores an assignment's settings, sources and templates, as a new collection.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class restore_plagiarism_retold_plugin extends restore_plagiarism_plugin {
    /**
     * The part of module.xml.
     */
    protected function define_module_plugin_structure(): array {
        return [new restore_path_element('plagiarism_retold_collection', $this->get_pathfor('/retold_collection'))];
    }

    /**
     * Restores the settings.
     */
    public function process_plagiarism_retold_collection(array $data): void {
        collection::save($this->task->get_moduleid(), (bool) $data['enabled'], (array) json_decode($data['overrides'], true));
    }

    /**
     * Restores the files, once the activity has its context.
     */
    public function after_restore_module(): void {
        if ($collection = collection::find($this->task->get_moduleid())) {
            foreach (content::AREAS as $area) {
                $this->add_related_files('plagiarism_retold', $area, null);
            }
            intake::follow_materials($collection);
        }
    }
}
