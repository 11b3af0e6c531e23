<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes\pages;

use APP\core\Application;
use APP\plugins\generic\retold\classes\Access;
use APP\plugins\generic\retold\classes\Journal;
use APP\plugins\generic\retold\classes\Words;
use APP\plugins\generic\retold\classes\work\Visitor;
use APP\plugins\generic\retold\RetoldPlugin;
use APP\template\TemplateManager;
use PKP\facades\Locale;
use PKP\plugins\Hook;

/** What the plugin adds to the pages of a journal that has switched it on. */
final class Additions
{
    public function __construct(private readonly RetoldPlugin $plugin) {}

    public function register(): void
    {
        Hook::add('LoadHandler', $this->route(...));
        Hook::add('TemplateManager::display', $this->addScripts(...));
        Hook::add('Template::Settings::workflow', $this->addSettingsTab(...));
        Hook::add('Template::SubmissionWizard::Section', $this->addDisclosure(...));
    }

    private function route(string $hook, array $args): bool
    {
        foreach ([EditorEndpoint::class, ManagerEndpoint::class] as $endpoint) {
            if ($args[0] === $endpoint::PAGE && in_array($args[1], $endpoint::OPERATIONS, true)) {
                $args[3] = new $endpoint();
                return Hook::ABORT;
            }
        }
        return Hook::CONTINUE;
    }

    private function addScripts(string $hook, array $args): bool
    {
        [$templates, $template] = $args;
        $request = Application::get()->getRequest();
        if ($template === 'management/workflow.tpl') {
            $this->load($templates, 'settings', ManagerEndpoint::class);
        } elseif ($template === 'dashboard/editors.tpl' && $request->getRequestedOp() === 'editorial') {
            $roles = $request
                ->getRouter()
                ->getHandler()
                ->getAuthorizedContextObject(Application::ASSOC_TYPE_USER_ROLES);
            if (array_intersect(Access::EDITORS, $roles)) {
                $this->load($templates, 'workflow', EditorEndpoint::class);
            }
        }
        return Hook::CONTINUE;
    }

    private function addSettingsTab(string $hook, array $args): bool
    {
        $label = htmlspecialchars(Words::get('name'));
        $args[2] .= "<tab id='retold' label='$label'><retold-settings></retold-settings></tab>";
        return Hook::CONTINUE;
    }

    /** Beside the upload, and again above the button that submits. */
    private function addDisclosure(string $hook, array $args): bool
    {
        $choices = Journal::open(Application::get()->getRequest()->getContext())->choices();
        $shared = $choices->share && $choices->settings()['join_archive'];
        $text = htmlspecialchars(Words::get('disclosure') . ($shared ? ' ' . Words::get('disclosure.shared') : ''));
        $args[2] .= <<<HTML
        <notification v-if="['files', 'review'].includes(section.type)" class="mt-4">
            <span v-pre>$text</span>
        </notification>
        HTML;
        return Hook::CONTINUE;
    }

    /** @param class-string<Endpoint> $endpoint */
    private function load(TemplateManager $templates, string $script, string $endpoint): void
    {
        $addresses = ['work' => Visitor::drivesWork() ? Endpoint::address(EditorEndpoint::PAGE, 'work') : null];
        foreach ($endpoint::OPERATIONS as $operation) {
            $addresses += [$operation => Endpoint::address($endpoint::PAGE, $operation)];
        }
        $given = [
            'addresses' => $addresses,
            'words' => Words::forScripts(),
            'language' => strtok(Locale::getLocale(), '_@'),
        ];
        $options = ['contexts' => 'backend', 'priority' => TemplateManager::STYLE_SEQUENCE_LAST];
        $templates->addJavaScript('retold', 'pkp.retold = ' . json_encode($given, JSON_HEX_TAG) . ';', [
            ...$options,
            'inline' => true,
        ]);
        $templates->addJavaScript('retoldSite', $this->asset('js/site.js'), $options);
        $templates->addJavaScript('retoldPage', $this->asset("js/$script.js"), $options);
        $templates->addStyleSheet('retold', $this->asset('styles/retold.css'), $options);
    }

    /** With its time, since OJS's own version does not change when the plugin is upgraded. */
    private function asset(string $file): string
    {
        $path = "{$this->plugin->getPluginPath()}/$file";
        return Application::get()->getRequest()->getBaseUrl() . "/$path?v=" . filemtime($path);
    }
}
