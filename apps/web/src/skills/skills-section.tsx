import { Route, Routes } from 'react-router';
import { SkillList } from './skill-list.js';
import { SkillPage } from './skill-page.js';

export default function SkillsSection() {
  return (
    <Routes>
      <Route index element={<SkillList />} />
      <Route path=":origin/:name" element={<SkillPage />} />
    </Routes>
  );
}
